"""The player's controls, on the Sarsa figure."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.stepper import Stepper

NAME = "td-cliff-run"


@pytest.fixture
def stepper(visit):
    return Stepper(visit, NAME)


def test_buttons_have_their_names(visit, language):
    buttons = Stepper(visit, NAME, language).root.locator(".steps button")
    expect(buttons).to_have_text({"en": ["Back", "Next"], "es": ["Atrás", "Siguiente"]}[language])


def test_episodes_restart_and_the_stated_jump(stepper):
    for _ in range(2):
        stepper.press("next-chapter")
    assert stepper.text("chapter") == "Episode 298 of 300"
    assert stepper.text("sentence").startswith("We skip 295 episodes")
    stepper.press("previous-chapter")
    assert stepper.text("chapter") == "Episode 2 of 300"
    stepper.press("restart")
    assert stepper.index == 0


def test_play_pause_and_stopping_at_the_end(stepper):
    stepper.root.locator("[name=speed]").select_option(label="Fast")
    stepper.press("play")
    stepper.page.wait_for_function(f"document.getElementById('{NAME}').dataset.frame > 3")
    stepper.press("pause")
    paused_at = stepper.index
    stepper.page.wait_for_timeout(200)
    assert stepper.index == paused_at
    stepper.go_to(stepper.last - 2)
    stepper.press("play")
    expect(stepper.root).to_have_attribute("data-frame", str(stepper.last))
    expect(stepper.root.locator("[data-action=play]")).to_be_visible()


def test_fast_input_loses_no_press(stepper):
    stepper.root.locator("[data-action=next]").evaluate(
        "b => { for (let i = 0; i < 300; i++) b.click() }"
    )
    assert stepper.index == 300
    stepper.page.wait_for_url("**/300")


def test_keys_go_to_the_focused_figure_or_the_one_in_view_and_never_from_a_field(stepper):
    page, other = stepper.page, stepper.page.locator("#td-cookie-run")
    page.evaluate("document.activeElement.blur()")
    other.scroll_into_view_if_needed()
    page.keyboard.press("ArrowRight")
    expect(other).to_have_attribute("data-frame", "1")
    stepper.root.evaluate("root => root.focus({ preventScroll: true })")
    page.keyboard.press("ArrowRight")
    page.locator("[name=query]").focus()
    page.keyboard.press("ArrowRight")
    assert (stepper.index, other.get_attribute("data-frame")) == (1, "1")


def test_a_link_survives_a_change_of_language(visit):
    stepper = Stepper(visit, NAME, link="/epsilon-0.3/40")
    stepper.press("next")
    stepper.page.get_by_text("Leer en español").click()
    stepper.page.wait_for_url(f"**/es/td-and-sarsa/#{NAME}/epsilon-0.3/41")
    stepper.wait()
    assert (stepper.index, stepper.text("chapter")) == (41, "Episodio 1 de 300")
    expect(stepper.root).to_be_in_viewport()


@pytest.mark.parametrize(
    "link", ["/epsilon-0.1/99999", "/epsilon-0.1/-4", "/nowhere/7", "/%E0/<b>"]
)
def test_a_malformed_link_opens_the_first_frame(visit, link):
    assert Stepper(visit, NAME, link=link).index == 0


def test_frames_load_only_near_the_viewport(visit):
    fetched = []
    page = visit(
        "td-and-sarsa/", prepare=lambda p: p.on("request", lambda r: fetched.append(r.url))
    )
    page.wait_for_load_state("networkidle")
    assert not [url for url in fetched if url.endswith(".frames.json")]


def test_the_still_stays_if_the_frames_fail_and_a_press_tries_again(visit):
    def block(page):
        page.route("**/*.frames.json", lambda route: route.abort())

    page = visit(f"td-and-sarsa/#{NAME}", expect_errors=True, prepare=block)
    root = page.locator(f"#{NAME}")
    expect(root.locator(".failure")).to_be_visible()
    expect(root.locator("[data-text=chapter]")).to_have_text("Episode 300 of 300")
    page.unroute("**/*.frames.json")
    root.locator("[data-action=next]").click()
    expect(root).to_have_attribute("data-frame", "1")
    expect(root.locator(".failure")).to_be_hidden()


def test_controls_are_touch_sized(visit):
    controls = Stepper(visit, NAME, "es", width=360).root.locator(
        "button:visible, select, [type=range]"
    )
    boxes = [control.bounding_box() for control in controls.all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


def test_predicting_hides_the_result_and_names_the_mistake(visit, site):
    stepper = Stepper(visit, NAME)
    frames = stepper.recording(site, "epsilon-0.1")
    maximum = next(i for i, text in enumerate(frames["templates"]) if "Q-learning" in text)
    index, (_, (_, right, *wrongs), *replies) = next(
        (i, frame[4])
        for i, frame in enumerate(frames["frames"])
        if frame[4:] and [maximum] in frame[4][2:]
    )
    wrong = wrongs[replies.index([maximum])]
    stepper.go_to(index)
    revealed = stepper.view()[0]
    stepper.go_to(index - 1)
    before = stepper.view()[0]
    stepper.root.get_by_label("Predict each update").check()
    stepper.press("next")
    assert (stepper.view()[0], stepper.text("formula")) == (before, "")

    field = stepper.root.get_by_label("Your answer")
    for answer, verdict in ((wrong, "Not quite. That uses the maximum"), (right, "Right.")):
        assert stepper.view()[0] == before
        field.fill(str(answer))
        field.press("Enter")
        assert stepper.text("verdict").startswith(verdict)
    assert stepper.view()[0] == revealed
    field.press("Enter")
    assert stepper.index > index and stepper.text("formula") == ""


def test_the_slider_shows_the_exact_route(visit):
    slider = Stepper(visit, "td-exact-slider")
    assert "−9.39" in slider.text("formula") and "−12.01" in slider.text("formula")
    sentences = slider.at(
        [19, 20, 260, 261], "root.querySelector('[data-text=sentence]').textContent"
    )
    assert sentences == [f"The best route takes {moves} moves." for moves in (7, 9, 9, 11)]


def test_a_small_update_asks_for_more_decimals(visit, language):
    stepper = Stepper(visit, "td-cookie-run", language, "/alpha-0.5/427", width=360)
    stepper.root.locator("[name=predict]").check()
    stepper.press("next")
    assert "0.0554" in stepper.text("sentence")
    field, verdict = (stepper.root.locator(x) for x in ("[name=answer]", "[data-text=verdict]"))
    # 0.0554 + 0.5 (0.9 · 0.0554 − 0.0554) = 0.05263
    for answer, wanted in (("0.055", "wrong"), ("0.05", "wrong"), ("0,05263", "right")):
        field.fill(answer)
        field.press("Enter")
        expect(verdict).to_have_attribute("data-verdict", wanted)


def test_a_question_may_lay_changes_over_the_frame_before(stepper, base):
    file = {"strings": list("abc"), "frames": [["", [0, 0, 1, 0]], ["", [0, 1], 0, 0, 0, [1, 2]]]}
    scenes = stepper.page.evaluate(
        """async ([address, file]) => {
            const reel = new (await import(address)).Reel(file);
            return [reel.scene(1, true), reel.scene(1, false)];
        }""",
        [f"{base}assets/reel.js", file],
    )
    assert scenes == [["a", "c"], ["b", "a"]]


def test_the_print_names_the_chosen_setting(stepper):
    stepper.choose("epsilon-0.3")
    stepper.page.emulate_media(media="print")
    printed = stepper.root.locator(".settings :is(button, label):visible")
    expect(printed).to_have_count(1)
    expect(printed).to_have_attribute("aria-label", re.compile(r"= ?0\.3"))
