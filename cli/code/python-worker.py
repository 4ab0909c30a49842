"""Calls the user's functions for `assay eval`. Requests come as lines of JSON on descriptor 3, and answers go to 4."""

import importlib
import importlib.machinery
import importlib.util
import json
import os
import queue
import signal
import sys
import threading
import traceback
import types

waiting = queue.Queue()
busy = threading.Event()
modules = {}
loop = None


class FromCheckout:
    """An editable install or PYTHONPATH leads to the working tree. A baseline must get its own commit's files."""

    def __init__(self, tree, checkout):
        self.tree, self.checkout = os.path.join(os.path.realpath(tree), ""), checkout

    def find_spec(self, name, path, target=None):
        others = (finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        origin = os.path.realpath(spec.origin) if spec and spec.has_location else ""
        if not origin.startswith(self.tree):
            return spec
        # By its name, since a module may have become a package.
        home = os.path.dirname(os.path.dirname(origin) if spec.submodule_search_locations else origin)
        earlier = importlib.machinery.PathFinder.find_spec(name, [self.then(home)])
        return earlier if earlier and earlier.has_location else spec

    def then(self, path):
        return os.path.normpath(os.path.join(self.checkout, os.path.relpath(path, self.tree)))

    def folders(self):
        """The checkout's folders for those on the path, and for projects that pip has installed from the tree."""
        from importlib.metadata import distributions
        from urllib.request import url2pathname

        found = [path for path in map(os.path.realpath, sys.path) if os.path.join(path, "").startswith(self.tree)]
        for package in distributions():
            url = json.loads(package.read_text("direct_url.json") or "{}").get("url", "")
            project = os.path.join(os.path.realpath(url2pathname(url[len("file://") :])), "")
            if url.startswith("file://") and project.startswith(self.tree):
                found += [os.path.join(project, "src"), project]
        return list(filter(os.path.isdir, map(self.then, found)))


def import_file(path):
    """As a member of its package, if it is in one, so that its relative imports work."""
    folder, name = os.path.split(os.path.splitext(path)[0])
    while os.path.isfile(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        name = package + "." + name
    sys.path[:0] = [folder, os.getcwd()]
    if "." in name:
        return importlib.import_module(name)
    spec = importlib.util.spec_from_file_location(name, path)
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    spec.loader.exec_module(module)
    return module


def compile_assertion(source):
    lines = source.split("\n") if "\n" in source else ["return " + source]
    module = types.ModuleType("assertion")
    exec("import json\ndef main(output, context):\n" + "".join("    " + line + "\n" for line in lines), module.__dict__)
    return module


def find(callee):
    key = callee.get("file") or callee["source"]
    if key not in modules:
        modules[key] = import_file(key) if "file" in callee else compile_assertion(key)
    found = modules[key]
    for name in callee.get("name", "main").split("."):
        found = getattr(found, name, None)
    if not callable(found):
        raise LookupError('The file has no function "%s".' % callee["name"])
    return found


def settle(value):
    """One loop serves every call, because clients keep connections that belong to it."""
    global loop
    if not hasattr(value, "__await__"):
        return value
    if loop is None:
        import asyncio

        loop = asyncio.new_event_loop()
        asyncio.set_event_loop(loop)
    return loop.run_until_complete(value)


def plain(value):
    for method in ("model_dump", "tolist"):  # pydantic and numpy
        if hasattr(value, method):
            return getattr(value, method)()
    if hasattr(value, "__dataclass_fields__"):
        return vars(value)
    raise TypeError("It returned a value of the type %s, which is not text or JSON." % type(value).__name__)


def answer(request):
    try:
        function = find(request["callee"])
        value = settle(function(*request["args"])) if "args" in request else None
        return json.dumps({"value": value}, default=plain, allow_nan=False)
    except BaseException as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(os.getcwd())]
        place = " (%s:%d)" % (os.path.relpath(frames[-1].filename), frames[-1].lineno) if frames else ""
        return json.dumps({"thrown": "%s: %s%s" % (type(error).__name__, error, place)})


def listen():
    for line in requests:
        busy.set()
        waiting.put(json.loads(line))
    # The command has gone, perhaps killed, and nobody else would end a call that hangs.
    if busy.is_set():
        os.killpg(0, signal.SIGKILL) if hasattr(os, "killpg") else os._exit(1)
    waiting.put(None)


# multiprocessing imports this file again in each process that the user's code starts.
if __name__ == "__main__":
    requests, answers = os.fdopen(3, "r", encoding="utf-8"), os.fdopen(4, "w", encoding="utf-8")
    for descriptor in (3, 4):
        os.set_inheritable(descriptor, False)
    if len(sys.argv) == 3:
        finder = FromCheckout(*sys.argv[1:])
        ahead = finder.folders()
        sys.path[:0] = ahead
        # A Python that the user's code starts must find the same files.
        os.environ["PYTHONPATH"] = os.pathsep.join(ahead + os.environ.get("PYTHONPATH", "").split(os.pathsep)).strip(os.pathsep)
        sys.meta_path.insert(0, finder)
    del sys.argv[1:]
    threading.Thread(target=listen, daemon=True).start()
    for request in iter(waiting.get, None):
        line = answer(request)
        busy.clear()
        answers.write(line + "\n")
        answers.flush()
