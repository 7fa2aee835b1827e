"""A script and all that it imports, for one request. `static/transport/loading.js` makes modules of them again."""

import posixpath
import re
from collections.abc import Mapping

FIRST = "static/main.js"
_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)


def bundles(sources: Mapping[str, str]) -> dict[str, dict[str, object]]:
    """By the script that is asked for. A page always has the first one's, so the others leave those files out."""
    imports = {
        name: {spelt: posixpath.normpath(f"{name}/../{spelt}") for spelt in _IMPORT.findall(source)}
        for name, source in sources.items()
    }

    def needed_by(name: str) -> set[str]:
        return {name}.union(*map(needed_by, imports[name].values()))

    always = needed_by(FIRST)
    wanted = {name: always if name == FIRST else needed_by(name) - always for name in sources}
    return {
        name: {each: {"source": sources[each], "imports": imports[each]} for each in sorted(needed)}
        for name, needed in wanted.items()
    }
