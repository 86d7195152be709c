"""Hands each option that was typed to the job, or to the view, that takes it."""

from collections.abc import Mapping
from typing import Any, get_type_hints

from wordsolver import jobs
from wordsolver.views import Settings


def job_arguments(job: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """An option goes to the job's parameter of its name, and to the field of its name in each group."""
    arguments = {}
    for name, kind in get_type_hints(jobs.named(job)).items():
        if hasattr(kind, "_fields"):
            arguments[name] = _filled(kind, given)
        elif name in given:
            arguments[name] = given[name]
    return arguments


def view_settings(given: Mapping[str, Any]) -> Settings:
    settings: Settings = _filled(Settings, given)
    return settings


def _filled(group: Any, given: Mapping[str, Any]) -> Any:
    return group(**{name: given[name] for name in group._fields if name in given})
