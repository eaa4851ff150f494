import { dirname, join } from 'node:path';
import { readText, writeWhole } from '../base/files.js';
import type { Clone } from './clone.js';

/**
 * An editable install names the folder that it was made in: the checkout or, after `--setup`, any one of the clones.
 * Python runs this file as it starts, in whichever environment, and from then on imports the clone's counterparts.
 */
const REDIRECT = `
import os, sys

def in_clone(path):
    real = os.path.realpath(path)
    def lies_in(folder):
        return os.path.normcase(real + os.sep).startswith(os.path.normcase(os.path.join(folder, '')))
    prefixes = [os.path.realpath(each) for each in (sys.prefix, sys.base_prefix)]
    if lies_in(ROOT) or 'site-packages' in real.split(os.sep):
        return path
    if any(lies_in(each) and len(each) > len(CHECKOUT) for each in prefixes) and lies_in(CHECKOUT):
        return path
    if lies_in(CHECKOUT):
        return os.path.normpath(os.path.join(ROOT, os.path.relpath(real, CHECKOUT)))
    if lies_in(CLONES):
        depth = len(os.path.relpath(ROOT, CLONES).split(os.sep))
        return os.path.join(ROOT, *os.path.relpath(real, CLONES).split(os.sep)[depth:])
    return path

# Some installers add a finder that knows each package's place, instead of a folder to sys.path.
class Finder:
    def find_spec(self, name, path=None, target=None):
        later = sys.meta_path[sys.meta_path.index(self) + 1:]
        specs = (each.find_spec(name, path, target) for each in later if hasattr(each, 'find_spec'))
        spec = next(filter(None, specs), None)
        if not spec or not spec.has_location or in_clone(spec.origin) == spec.origin:
            return spec
        if not os.path.exists(in_clone(spec.origin)):
            raise ModuleNotFoundError('No module named %r in this clone' % name, name=name)
        from importlib.util import spec_from_file_location
        return spec_from_file_location(name, in_clone(spec.origin))

sys.path[:] = [in_clone(each) for each in sys.path if each != os.path.dirname(__file__)]
sys.meta_path.insert(0, Finder())

# The system or the project may have a file of this name too.
this = sys.modules.pop(__name__)
try:
    import sitecustomize
except ImportError:
    sys.modules[__name__] = this
`;

/** The folder to put first on `PYTHONPATH`. */
export function pythonRedirect({ home, root }: Clone, checkout: string): string {
  const places = { CHECKOUT: checkout, ROOT: root, CLONES: dirname(dirname(home)) };
  const text =
    Object.entries(places)
      .map(([name, path]) => `${name} = ${JSON.stringify(path)}\n`)
      .join('') + REDIRECT;
  const file = join(home, 'python', 'sitecustomize.py');
  if (readText(file) !== text) writeWhole(file, text);
  return dirname(file);
}
