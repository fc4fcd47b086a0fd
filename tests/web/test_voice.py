from tests.support.browser import expect_phase
from tests.support.recording import record


def test_the_page_plays_clips_and_then_reads_what_has_none(served, visit, tmp_path):
    record(tmp_path / "0/state/voice", "It's a 3.", "Run!")
    page = visit(served("cross4 7,33/10,H4/-/- 0", dice=[3], config="[sound]\nvolume = 0.5"))
    page.evaluate("""() => {
        window.heard = [];
        speechSynthesis.getVoices = () => [{ lang: "en", localService: true }];
        window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
        speechSynthesis.speak = ({ text, volume }) => heard.push([text, volume]);
        const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function () {
            start.call(this);
            const peak = Math.max(...this.buffer.getChannelData(0));
            heard.push([this.buffer.duration.toFixed(1), peak.toFixed(1)]);
        };
    }""")
    page.keyboard.press("Space")
    expect_phase(page, "choose")
    page.evaluate("async () => { while (!heard.length) await new Promise(requestAnimationFrame) }")
    page.keyboard.press("h")
    page.get_by_text("Send Green back to Base!").first.wait_for()
    assert page.evaluate("heard") == [["0.9", "0.5"], ["Send Green back to Base!", 0.5]]
