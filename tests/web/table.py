"""The page, worked as a GM would: by the names on its controls."""

import shutil
from pathlib import Path

# Small, so that every question about it is soon answered.
PATROL = """\
# Session four
name: Patrol
weapons:
  pistol: {attack: dexterity + blasters, damage: 7, type: blaster}
combatants:
  guard: &guard   # from the spaceport
    skillsets: {blasters: 2}
    boxes: {temporary: 2, critical: 1}
    weapons: [pistol]
  spare: *guard
  pilot: {skillsets: {blasters: 4}, focus: 2, defense: dexterity, weapons: [pistol]}
sides:
  heroes: [pilot]
  patrol:
    - {use: guard, count: 2}   # more on a bad day
"""

CREW = """\
name: The crew
weapons:
  bowcaster_mk2: {attack: dexterity + blasters, damage: 9, type: projectile}
combatants:
  old_hand: {extends: smuggler, armor: 1}
  kessa: {extends: old_hand, description: Our pilot., weapons: [bowcaster_mk2]}
  stowaway: {extends: youngling}
roster: [kessa, padawan]
"""


def chromium_path():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


class Table:
    def __init__(self, page, folder):
        self.page, self.folder = page, folder

    def settled(self):
        self.page.wait_for_selector("[data-phase=final]", state="attached")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def control(self, label):
        return self.page.get_by_label(label, exact=True)

    def click(self, name):
        self.button(name).click()
        return self

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self

    def enter(self, label, value):
        self.control(label).fill(str(value))
        self.control(label).press("Enter")
        return self

    def read(self, selector):
        return self.page.locator(selector).inner_text()

    def upload(self, label, files):
        chosen = [
            {"name": name, "mimeType": "text/plain", "buffer": text if isinstance(text, bytes) else text.encode()}
            for name, text in files.items()
        ]
        self.control(label).set_input_files(chosen)
        return self

    def open(self, text, name, **others):
        self.upload("Open…", {name: text} | {f"{key}.yaml": each for key, each in others.items()})
        self.page.locator("#command", has_text=Path(name).stem).wait_for()
        return self.settled()

    def save(self, button="Download YAML"):
        with self.page.expect_download() as download:
            self.click(button)
        download.value.save_as(path := self.folder / download.value.suggested_filename)
        return path

    def text(self):
        return self.save().read_text("utf-8")

    def ask(self, button, title=None):
        self.click(button)
        answer = self.page.get_by_role("region", name=f"Answer: {title or button}")
        answer.wait_for()
        return answer
