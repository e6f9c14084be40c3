"""Joins the blocks of one language in a Markdown page into a source file.

usage: extract_samples.py PAGE LANGUAGE OUTPUT
"""

import re
import sys
from pathlib import Path

page, language, output = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
text = page.read_text(encoding="utf-8")
with output.open("w", encoding="utf-8") as source:
    for block in re.finditer(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        line = text.count("\n", 0, block.start(1)) + 1
        source.write(f'#line {line} "{page.name}"\n{block[1]}')
