"""MkDocs, as the rest of the package uses it. Only this module and the hook import it."""

import logging
import os
from collections.abc import Callable
from logging.handlers import BufferingHandler
from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.livereload import LiveReloadServer

from gen.errors import InputError
from gen.publish.project import SOURCE_LANGUAGE, Project

HOST = "127.0.0.1"


def public_address() -> str:
    """`SITE_URL` with its final slash, or nothing if it is not set."""
    address = os.environ.get("SITE_URL", "").strip()
    parts = urlsplit(address)
    if address and (parts.scheme not in ("http", "https") or not parts.netloc or parts.query):
        raise InputError(f"SITE_URL must be like https://example.org/notes/, not {address!r}")
    return address and address.rstrip("/") + "/"


def prefix(language: str) -> str:
    return "" if language == SOURCE_LANGUAGE else f"{language}/"


def point_extension_at_pages(config: MkDocsConfig) -> None:
    """The configured folder is relative to the root, which may not be the current folder."""
    config.mdx_configs["gen.publish.extension"] = {"docs": config.docs_dir}


def build_language(project: Project, language: str, site: Path, address: str) -> None:
    """Build one language into its place under `site`. Any warning is an error."""
    log, warnings = logging.getLogger("mkdocs"), BufferingHandler(capacity=10**6)
    warnings.setLevel(logging.WARNING)
    log.addHandler(warnings)
    failure = []
    try:
        config = load_config(
            str(project.config(language)),
            site_dir=str(site / prefix(language)),
            site_url=address and address + prefix(language),
            hooks=[],
            watch=[],
        )
        point_extension_at_pages(config)
        build(config)
    except MkDocsException as error:
        failure = [str(error)]
    finally:
        log.removeHandler(warnings)
    if messages := [record.getMessage() for record in warnings.buffer] + failure:
        raise InputError("\n".join(f"{project.config(language).name}: {m}" for m in messages))


def live_server(site: Path, port: int, mount: str, rebuild: Callable[[], None]) -> LiveReloadServer:
    """Serves `site`, and reloads the browser after each `rebuild`."""
    server = LiveReloadServer(rebuild, HOST, port, str(site), mount, polling_interval=0.1)
    server.build_delay = 0.05
    not_found = site / "404.html"
    server.error_handler = lambda code: (
        not_found.read_bytes() if code == 404 and not_found.is_file() else None
    )
    return server
