"""Runs gi-docgen with the manual's pages: generate.py GI-DOCGEN CONFIG GIR OUTPUT-FOLDER

The pages are plain Markdown, to be read in the repository too. gi-docgen wants their titles as
metadata and their links as HTML. They appear in the order of the README's table.
"""

import pathlib
import re
import shutil
import subprocess
import sys
import tempfile

DOC = pathlib.Path(__file__).resolve().parent.parent


def convert(text: str) -> str:
    title = text.partition("\n")[0].removeprefix("# ")
    return f"Title: {title}\n\n" + re.sub(r"\]\(([\w-]+)\.md", r"](\1.html", text)


def main(gi_docgen: str, config: str, gir: str, output: str) -> None:
    readme = (DOC.parent / "README.md").read_text()
    pages = re.findall(r"^\| \[.*?\]\(doc/([\w-]+\.md)\)", readme, re.MULTILINE)
    pictures = [path.name for path in sorted(DOC.iterdir()) if path.suffix in (".png", ".svg")]

    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        for page in pages:
            (folder / page).write_text(convert((DOC / page).read_text()))
        for picture in pictures:
            shutil.copy(DOC / picture, folder)
        shutil.copy(DOC / "reference/urlmap.js", folder)
        (folder / "config.toml").write_text(
            f"{pathlib.Path(config).read_text()}"
            f"content_files = {pages}\ncontent_images = {pictures}\n")
        subprocess.run([gi_docgen, "generate", "--quiet", "--fatal-warnings", "--no-namespace-dir",
                        f"--config={folder}/config.toml", f"--content-dir={folder}",
                        f"--output-dir={output}", gir], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
