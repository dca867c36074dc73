import pytest

from tapwright import UsageError
from tapwright.knowledge.settings import load_settings, save_settings


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.toml"


def test_flags_beat_variables_which_beat_the_file(file):
    file.write_text('device = "file"\nmodel = "ollama/file"\nmax_steps = 7\n')
    variables = {"TAPWRIGHT_MODEL": "ollama/variable", "ANDROID_SERIAL": "serial"}

    chosen = load_settings(file, {"model": "ollama/flag", "device": None}, variables)

    assert (chosen.model, chosen.device, chosen.max_steps) == ("ollama/flag", "serial", 7)


def test_a_saved_address_is_not_used_for_another_model(file):
    file.write_text('model = "openai/own"\nbase_url = "http://127.0.0.1:1/v1"\n')

    assert load_settings(file, {}, {}).base_url
    assert load_settings(file, {"model": "anthropic/other"}, {}).base_url is None


def test_a_file_from_notepad_loads(file):
    file.write_bytes("model = “ollama/qwen”\r\nallow = ['send']\r\n".encode("utf-16"))

    assert (load_settings(file, {}, {}).model, load_settings(file, {}, {}).allow) == ("ollama/qwen", {"send"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("modle = 'x'", "Did you mean model"),
        ("\nfast = ", "line 2"),
        ("max_steps = 0", "from 1 up"),
        ("version = 2", "upgrade"),
    ],
)
def test_a_mistake_is_named(file, text, cause):
    file.write_text(text + "\n")

    with pytest.raises(UsageError, match=cause):
        load_settings(file, {}, {})


def test_saving_keeps_the_owners_lines(file):
    file.write_text('# mine\nfast = true\nmodel = "old/one"\n')

    save_settings(file, {"model": "ollama/new"})

    assert file.read_text() == '# mine\nfast = true\nmodel = "ollama/new"\n'


def test_saving_changes_a_setting_however_it_was_written(file):
    file.write_text('"model" = "old/one"  # why\nallow = [\n  "send",\n]\n')

    save_settings(file, {"model": "ollama/new", "allow": None})

    assert file.read_text() == '"model" = "ollama/new"  # why\n'
