"""What browsers do differently, in Firefox: storage, downloads, and a report opened from disk."""

import shutil
import zipfile

import pytest

import sim
from tests.loopback import wait_for
from tests.web.table import CREW, PATROL


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def firefox(downloads, url, tmp_path_factory):
    """With the patrol open. Both programs are named, so that Selenium fetches neither."""
    webdriver = pytest.importorskip("selenium.webdriver", reason="the Firefox tests need the selenium package")
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("the Firefox tests need firefox-esr or firefox, and geckodriver, on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    options.set_preference("network.dns.disabled", True)  # so that Firefox itself calls nobody
    folder = tmp_path_factory.mktemp("chosen")
    for name, text in (("crew.yaml", CREW), ("patrol.yaml", PATROL)):
        (folder / name).write_text(text, "utf-8")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.implicitly_wait(60)
        browser.get(url)
        settled(browser, "hangar-ambush")
        find(browser, "#open").send_keys("\n".join(map(str, folder.iterdir())))
        yield settled(browser, "patrol")


def find(browser, selector):
    return browser.find_element("css selector", selector)


def click(browser, name):
    browser.find_element("xpath", f'//button[@aria-label="{name}" or text()="{name}"]').click()


def settled(browser, name):
    browser.find_element("xpath", f'//*[@data-phase="final"]//code[contains(., "{name}")]')
    return browser


def saved(browser, button, folder, pattern):
    click(browser, button)
    wait_for(lambda: any(each.stat().st_size for each in folder.glob(pattern)) and not any(folder.glob("*.part")), 60)
    return next(folder.glob(pattern))


def test_work_reaches_another_tab_and_outlives_a_reload(firefox, url):
    def count():
        return find(firefox, '[aria-label="Guard count"]').get_property("value")

    first = firefox.current_window_handle
    firefox.switch_to.new_window("tab")
    firefox.get(url)
    click(settled(firefox, "patrol"), "Guard count: more")
    wait_for(lambda: count() == "3", 60)
    firefox.refresh()
    assert count() == "3"
    second = firefox.current_window_handle
    firefox.switch_to.window(first)
    wait_for(lambda: count() == "3", 60)
    firefox.switch_to.window(second)
    click(firefox, "Undo")
    wait_for(lambda: count() == "2", 60)


def test_downloads_are_read_by_the_command_line(firefox, downloads):
    assert sim.load(saved(firefox, "Download YAML", downloads, "patrol.yaml")) == sim.load_text(PATROL)
    click(firefox, "Shelf")
    assert zipfile.ZipFile(saved(firefox, "Export all", downloads, "*.zip")).read("crew.yaml").decode() == CREW
    click(firefox, "Open Patrol")


def test_a_report_opens_from_disk(firefox, downloads):
    wins = find(settled(firefox, "patrol"), "#win-rate").text
    report = saved(firefox, "Save report", downloads, "*.html")
    firefox.switch_to.new_window("tab")
    firefox.get(report.as_uri())
    assert "Patrol" in firefox.title and wins in find(firefox, "body").text
    assert any(chart.size["width"] > 100 for chart in firefox.find_elements("css selector", "svg"))
