import posixpath

from mlm.web.serving.static_files import STYLES, WEB, imports


def test_every_shared_style_sheet_has_its_place_in_the_cascade():
    assert sorted(STYLES) == sorted(path.stem for path in WEB.glob("static/**/*.css"))


def test_every_import_is_found_and_is_a_file():
    for script in WEB.rglob("*.js"):
        name = script.relative_to(WEB).as_posix()
        found = imports().get(name, [])
        assert len(found) == script.read_text(encoding="utf-8").count(' from ".'), name
        assert all((WEB / posixpath.normpath(f"{name}/../{each}")).is_file() for each in found)
