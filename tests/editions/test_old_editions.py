"""Where an older edition comes from: a folder, a mark or git."""

import hashlib
import shutil
import sqlite3

import pytest
from dulwich.lfs import LFSStore
from dulwich.objects import Blob, Commit, Tag, Tree
from dulwich.repo import Repo

from dicepress.diagnostics import UsageError
from dicepress.editions.older import files as edition_files
from dicepress.editions.older.finding import edition_at
from dicepress.editions.older.marks import MarkedEditions
from dicepress.source.files import Folder
from dicepress.source.user_data import data_folder

LINK, SUBMODULE = 0o120000, 0o160000
AUTHOR = b"A <a@example.org>"


def stored(repo, one):
    repo.object_store.add_object(one)
    return one.id


def tree_of(repo, files):
    tree = Tree()
    for name, content in files.items():
        mode, content = content if isinstance(content, tuple) else (0o100644, content)
        if isinstance(content, dict):
            tree.add(name.encode(), 0o40000, tree_of(repo, content))
        else:
            sha = content if mode == SUBMODULE else stored(repo, Blob.from_string(content.encode()))
            tree.add(name.encode(), mode, sha)
    return stored(repo, tree)


def commit(repo, files):
    made = Commit()
    made.tree, made.message = tree_of(repo, files), b"An edit"
    made.parents = [repo.head()] if repo.refs.as_dict() else []
    made.author = made.committer = AUTHOR
    made.author_time = made.commit_time = made.author_timezone = made.commit_timezone = 0
    repo.refs[b"HEAD"] = stored(repo, made)
    return made.id


def files_at(old, path):
    with edition_at(old, Folder.at(path)) as edition:
        root = edition if edition.is_dir() else edition.parent
        assert edition.name == path.name
        assert not any(one.is_symlink() for one in root.rglob("*"))
        found = {
            one.relative_to(root).as_posix(): one.read_text() for one in root.rglob("*") if one.is_file()
        }
    assert not root.exists()
    return found


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "rules.md").write_text("now")
    return tmp_path / "game"


@pytest.fixture
def repo(game):
    with Repo.init(game.parent, default_branch=b"main") as made:
        yield made


def test_each_way_to_name_a_revision(repo, game):
    ids = [commit(repo, {"other.md": "x", "game": {"rules.md": text}}) for text in "abcd"]
    tag = Tag()
    tag.name, tag.message, tag.object = b"v1.0", b"First", (Commit, ids[1])
    tag.tagger, tag.tag_time, tag.tag_timezone = AUTHOR, 0, 0
    repo.refs[b"refs/tags/v1.0"] = stored(repo, tag)
    short = ids[2].decode()[:7]
    meant = {"main": "d", "HEAD^": "c", "HEAD~3": "a", "HEAD^~2": "a", "v1.0": "b", "v1.0~": "a"}
    for name, text in (meant | {short: "c", f"{short}~1": "b"}).items():
        assert files_at(name, game) == {"rules.md": text}, name
    assert (game / "rules.md").read_text() == "now"


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("mian", "did you mean 'main'"),
        ("HEAD~2", "does not go back so far"),
        ("HEAD~1", "no project in 'game' at 'HEAD~1'"),
        ("../a b~x", "is no folder, marked edition or git revision"),
        (" ", "name the older edition"),
    ],
)
def test_a_revision_that_cannot_be_had(repo, game, name, said):
    commit(repo, {"other.md": "x"})
    commit(repo, {"game": {"rules.md": "a"}})
    with pytest.raises(UsageError, match=said):
        files_at(name, game)


def test_a_shallow_clone_and_no_repository(repo, game):
    first, last = (commit(repo, {"game": {"rules.md": text}}) for text in "ab")
    repo.update_shallow({last}, None)
    repo.object_store.delete_loose_object(first)
    with pytest.raises(UsageError, match="--unshallow"):
        files_at("HEAD~1", game)
    shutil.rmtree(repo.controldir())
    with pytest.raises(UsageError, match="not in a git repository"):
        files_at("v1", game)


def test_nothing_is_written_outside_the_copy(repo, game):
    links = {"in.md": (LINK, "rules.md"), "out.md": (LINK, "../other.md"), "up": (LINK, "..")}
    commit(repo, {"other.md": "x", "game": {"rules.md": "a", **links}})
    assert files_at("HEAD", game) == {"rules.md": "a", "in.md": "a"}
    commit(repo, {"game": {"rules.md": "see x.md", "..": {"x.md": "x"}}})
    with pytest.raises(UsageError, match="outside its folder"):
        files_at("HEAD", game)


def test_only_what_a_build_can_use_is_copied(repo, game, monkeypatch):
    art = {"my map.png": "m", "other.png": "o", "map.psd": "p"}
    text = "![](art/my%20map.png) ![](.assets/a.png)"
    others = {"output": {"a.png": "x"}, ".assets": {"a.png": "a", "b.png": "b"}, "diary.md": "d"}
    commit(repo, {"game": {"rules.md": text, "art": art, **others}})
    used = {"rules.md", "art/my map.png", ".assets/a.png"}
    assert set(files_at("HEAD", game)) == used | {"art/other.png", "diary.md"}
    assert set(files_at("HEAD", game / "rules.md")) == used
    monkeypatch.setattr(edition_files, "MOST_BYTES", 10)
    with pytest.raises(UsageError, match="the edition is over"):
        files_at("HEAD", game)


def test_a_submodule_is_read_at_its_own_commit(repo, game):
    with Repo.init(game / "shared", mkdir=True) as shared:
        then = commit(shared, {"gear.md": "then"})
        commit(shared, {"gear.md": "now"})
    commit(repo, {"game": {"rules.md": "a", "shared": (SUBMODULE, then)}})
    assert files_at("HEAD", game) == {"rules.md": "a", "shared/gear.md": "then"}
    shutil.rmtree(game / "shared")
    with pytest.raises(UsageError, match="git submodule update"):
        files_at("HEAD", game)


def test_a_pointer_of_git_lfs_is_followed(repo, game):
    oid = hashlib.sha256(b"ink").hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize 3\n"
    commit(repo, {"game": {"rules.md": "a", "map.png": pointer}})
    with pytest.raises(UsageError, match="git lfs fetch origin HEAD"):
        files_at("HEAD", game)
    (game / "map.png").write_text("ink")
    assert files_at("HEAD", game)["map.png"] == "ink"
    (game / "map.png").write_text("paint")
    LFSStore.from_repo(repo, create=True).write_object([b"ink"])
    assert files_at("HEAD", game)["map.png"] == "ink"


def kept_contents(game):
    database = sqlite3.connect(data_folder(game) / "editions.db")
    found = sorted(data for (data,) in database.execute("SELECT data FROM contents"))
    database.close()
    return found


def test_a_mark_keeps_the_project_as_it_stood(game):
    (game / "map.png").write_text("ink")
    marks = MarkedEditions(Folder.at(game))
    marks.mark(" First  printing")
    (game / "rules.md").write_text("later")
    marks.mark("Second printing")
    assert files_at("first printing", game) == {"rules.md": "now", "map.png": "ink"}
    assert kept_contents(game) == [b"ink", b"later", b"now"]
    assert sorted(one.name for one in game.iterdir()) == ["map.png", "rules.md"]
    with pytest.raises(UsageError, match="already called 'First printing'"):
        marks.mark("FIRST PRINTING")
    with pytest.raises(UsageError, match="did you mean 'First printing'"):
        files_at("First print", game)
    assert MarkedEditions(Folder.at(game / "rules.md")).listed() == []

    marks.delete(marks.named("First printing"))
    assert [one.name for one in marks.listed()] == ["Second printing"]
    assert kept_contents(game) == [b"ink", b"later"]


def test_a_mark_comes_before_a_folder_of_its_name(game, monkeypatch):
    monkeypatch.chdir(game)
    (game / "beta").mkdir()
    MarkedEditions(Folder.at(game)).mark("beta")
    assert files_at("beta", game) == {"rules.md": "now"}
    with edition_at("./beta", Folder.at(game)) as folder:
        assert folder.resolve() == game / "beta"


def test_marks_can_follow_a_project_that_moved(game):
    (game / "only-here.md").write_text("x")
    (game / "rules.md").unlink()
    MarkedEditions(Folder.at(game)).mark("First")
    copy = shutil.copytree(game, game.with_name("moved"))
    marks = MarkedEditions(Folder.at(copy))
    assert marks.left_behind() == []
    shutil.rmtree(game)
    assert marks.left_behind() == [str(game)]
    assert MarkedEditions(Folder.at(game.parent)).left_behind() == []
    marks.take_over(str(game))
    assert files_at("First", copy) == {"only-here.md": "x"}
