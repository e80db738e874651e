"""Sphinx's settings. `./run docs` gathers the pages, and runs Doxygen first."""

import logging
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

import sulco

project = "sulco"
release = sulco.__version__
extensions = ["myst_parser", "breathe", "autoapi.extension", "sphinx.ext.napoleon"]
default_role = "literal"
suppress_warnings = ["ref.python"]  # An annotation of the built-in `type` looks ambiguous.
myst_heading_anchors = 3
maximum_signature_line_length = 90
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"sulco {release}"
html_static_path = html_css_files = ["wide.css"]
html_show_copyright = False
html_copy_source = False

breathe_projects = {"sulco": "../../build/docs/xml"}
breathe_default_project = "sulco"
breathe_domain_by_extension = {"h": "c"}

# The built package has the stubs of its native module.
autoapi_dirs = [Path(sulco.__file__).parent]
autoapi_file_patterns = ["*.pyi", "*.py"]
autoapi_follow_symlinks = True
autoapi_root = "reference/python"
autoapi_add_toctree_entry = False
autoapi_options = ["members", "undoc-members", "imported-members"]
autoapi_python_class_content = "both"

# Breathe declares a namespace again for each header, and Sphinx copies out designated initialisers unparsed.
HARMLESS = re.compile(r'cpp:type:: (sulco|rovers)\'|: "namespacesulco|Error in postfix expression')


def require_docstring(app: Sphinx, what: str, name: str, member: Any, skip: bool, options: Any) -> bool:
    if skip or name == "sulco.MujocoCoupling":  # Only sulco.mujoco uses that.
        return True
    fields = getattr(getattr(sulco, name.split(".")[1], None), "_rows", []) if what == "attribute" else []
    if any(field.name == member.short_name and field.doc for field in fields):
        return True  # A record's fields are listed with its constructor.
    if not member.docstring:
        getLogger(__name__).warning("the %s %s is not documented", what, name)
    return False


def drop_builtin_docstring(
    app: Sphinx, what: str, name: str, member: Any, options: Any, lines: list[str]
) -> None:
    lines[:] = [line for line in lines if not line.startswith("Initialize self.")]


def is_worth_a_warning(record: logging.LogRecord) -> bool:
    return not HARMLESS.search(record.getMessage())


def setup(app: Sphinx) -> None:
    app.connect("autoapi-skip-member", require_docstring)
    app.connect("autodoc-process-docstring", drop_builtin_docstring)
    for handler in logging.getLogger("sphinx").handlers:
        handler.filters.insert(0, is_worth_a_warning)
