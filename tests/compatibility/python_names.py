"""What a program can rely on in a Python name, as data that two releases can be compared by."""

import inspect
from enum import Enum
from typing import TypeVar, get_origin


def describe(value):
    if inspect.isclass(value) and issubclass(value, Enum):
        return {"members": {member.name: {"value": member.value} for member in value}}
    if get_origin(value) or isinstance(value, TypeVar | property) or hasattr(value, "attrname"):
        return {}  # a type or a property: it need only exist
    if inspect.isclass(value):
        members = {name: member for name, member in vars(value).items() if not name.startswith("_")}
        return {
            "parameters": _parameters(value),
            "bases": [base.__name__ for base in value.__mro__[1:-1]],
            "members": {
                name: {} if inspect.isdatadescriptor(one) else describe(one) for name, one in members.items()
            },
        }
    if callable(value):
        return {"parameters": _parameters(value)}
    return {"value": repr(value)}


def _parameters(function):
    """Each as it is written, without its annotation."""
    parameters = inspect.signature(function).parameters.values()
    return [str(parameter.replace(annotation=parameter.empty)) for parameter in parameters]
