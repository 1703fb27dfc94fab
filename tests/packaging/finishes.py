"""Gives the result of every `_async` function to every `_finish`, and prints who takes which.

Its arguments are the library, and JSON that gives each call the type function of its object, if it
has one, or "boxed" for a method of a boxed type. A refusal is a critical warning.
"""

import ctypes
import json
import sys
from ctypes import c_void_p as pointer

library = ctypes.CDLL(sys.argv[1])
calls = json.loads(sys.argv[2])


def call(name, *arguments):
    function = getattr(library, name)
    function.restype = pointer
    return pointer(function(*arguments))


def takes(finish, start):
    get_type = calls[finish]
    is_boxed = get_type == "boxed"
    source = call("g_object_new", call(get_type), None) if get_type and not is_boxed else None
    task = call("g_task_new", source, None, None, None)
    call("g_task_set_source_tag", task, getattr(library, f"{start}_async"))
    call("g_task_return_new_error", task, call("clx_error_quark"), 0, b"The outcome")
    error = pointer()
    call(f"{finish}_finish", *([source] if get_type else []), task, ctypes.byref(error))
    return bool(error)


print(json.dumps({finish: [start for start in calls if takes(finish, start)] for finish in calls}))
