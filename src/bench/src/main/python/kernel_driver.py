"""Runs each line of standard input as a cell of the kernel, and answers with "ok" or the error."""

import sys

from jupyter_client.manager import start_new_kernel

manager, client = start_new_kernel(kernel_name="bitsieve", startup_timeout=300)
try:
    for cell in sys.stdin:
        reply = client.execute_interactive(cell.rstrip("\n"), output_hook=lambda _: None)["content"]
        print("ok" if reply["status"] == "ok" else repr(reply), flush=True)
finally:
    manager.shutdown_kernel(now=True)
