"""The editor's requests about settings. Each is given `texts`: the settings files that the page has open."""

from collections.abc import Callable

from dicepress.editor.settings import chapters, publications
from dicepress.editor.settings.form import form
from dicepress.editor.settings.scope import change_setting
from dicepress.editor.settings.settings_files import Json, SettingsFiles
from dicepress.source.files import Folder


def settings_requests(folder: Folder) -> dict[str, Callable[..., object]]:
    def with_files(work: Callable[..., Json | None]) -> Callable[..., Json]:
        def answer(texts: dict[str, str], **arguments: object) -> Json:
            files = SettingsFiles(folder, texts)
            return (work(files, **arguments) or {}) | files.answer()

        return answer

    requests: dict[str, Callable[..., Json | None]] = {
        "settings_form": form,
        "change_setting": change_setting,
        "add_publication": publications.add_publication,
        "rename_publication": publications.rename_publication,
        "remove_publication": publications.remove_publication,
        "chapters": chapters.chapters,
        "move_chapter": chapters.move_chapter,
        "take_out_chapter": chapters.take_out_chapter,
        "add_chapter": chapters.add_chapter,
        "home_for_page": chapters.home_for,
    }
    return {name: with_files(work) for name, work in requests.items()}
