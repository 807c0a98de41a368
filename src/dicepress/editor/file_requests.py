"""The editor's requests about files."""

import threading
from collections.abc import Callable
from functools import partial

from dicepress.editor.files.adding import add_file, add_picture, picture
from dicepress.editor.files.arranging import Arranging
from dicepress.editor.files.listing import Listing
from dicepress.editor.files.texts import Texts
from dicepress.source.files import Folder

Answerer = Callable[..., object]


def file_requests(folder: Folder) -> dict[str, Answerer]:
    texts, turn = Texts(folder), threading.Lock()
    arranging = Arranging(folder, texts)

    def in_turn(answer: Answerer) -> Answerer:
        """Or two tabs could both find a file unchanged, and both write it."""

        def locked(**arguments: object) -> object:
            with turn:
                return answer(**arguments)

        return locked

    return {
        "list": Listing(folder).listed,
        "read": in_turn(texts.read),
        "read_all": texts.read_all,
        "stamps": texts.stamps,
        "save": in_turn(texts.save),
        "keep": in_turn(texts.keep),
        "notices": in_turn(texts.notices),
        "versions": texts.versions,
        "version": texts.version,
        "add_picture": in_turn(partial(add_picture, folder)),
        "add_file": in_turn(partial(add_file, folder)),
        "picture": partial(picture, folder),
        "new_page": in_turn(arranging.new_page),
        "new_folder": in_turn(arranging.new_folder),
        "plan_move": in_turn(arranging.plan_move),
        "move": in_turn(arranging.move),
        "delete": in_turn(arranging.delete),
        "deleted": arranging.deleted,
        "restore": in_turn(arranging.restore),
    }
