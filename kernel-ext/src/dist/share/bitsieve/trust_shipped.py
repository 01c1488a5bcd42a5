"""Signs the notebooks that a folder's .sha256 lists, if they are unchanged.

Jupyter shows no widgets in an unsigned notebook, and signs one only once all its cells have run.
"""

import hashlib
import sys
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

folder = Path(sys.argv[1])
shipped = {line.split()[0] for line in (folder / ".sha256").read_text().splitlines()}
notary = NotebookNotary()
for notebook in folder.glob("*.ipynb"):
    content = notebook.read_bytes()
    if hashlib.sha256(content).hexdigest() in shipped:
        notary.sign(nbformat.reads(content.decode(), as_version=4))
