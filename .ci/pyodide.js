// Run check_known_results.py in Pyodide, on the package in the current directory.
require("pyodide").loadPyodide().then((pyodide) => {
  pyodide.mountNodeFS("/project", process.cwd());
  pyodide.runPython(`
import runpy, sys
sys.path.insert(0, "/project")
runpy.run_module("tests.portability.check_known_results", run_name="__main__")
`);
}).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
