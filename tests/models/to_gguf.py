"""Converts a small GPT-2 or Llama model from Hugging Face for llama-server, without torch.

python tests/models/to_gguf.py distilbert/distilgpt2 OUT.gguf
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download

CONTEXT = 4096


def tensors(file):
    """As float32. Numpy cannot read bfloat16, which is the upper half of one."""
    data = np.memmap(file, mode="r")
    start = 8 + int.from_bytes(data[:8], "little")
    for name, entry in json.loads(bytes(data[8:start])).items():
        if name != "__metadata__":
            raw = data[start + entry["data_offsets"][0] : start + entry["data_offsets"][1]]
            whole = raw.view(np.uint16).astype(np.uint32) << 16 if entry["dtype"] == "BF16" else raw
            yield name, np.array(whole).view(np.float32).reshape(entry["shape"])


def describe_tokenizer(writer, folder, config):
    tokenizer = json.loads((folder / "tokenizer.json").read_text("utf-8"))
    tokens = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
    control = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_token_list(tokens)
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_token_types([gguf.TokenType.CONTROL if token in control else gguf.TokenType.NORMAL for token in tokens])
    writer.add_add_bos_token(False)
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])


def as_llama(writer, folder, config):
    """Describes the model to the writer, and yields its tensors as llama.cpp lays them out."""
    for add, key in [
        (writer.add_block_count, "num_hidden_layers"),
        (writer.add_head_count, "num_attention_heads"),
        (writer.add_head_count_kv, "num_key_value_heads"),
        (writer.add_context_length, "max_position_embeddings"),
        (writer.add_embedding_length, "hidden_size"),
        (writer.add_feed_forward_length, "intermediate_size"),
        (writer.add_rope_freq_base, "rope_theta"),
        (writer.add_layer_norm_rms_eps, "rms_norm_eps"),
    ]:
        add(config[key])
    writer.add_tokenizer_pre("smollm")
    writer.add_chat_template(json.loads((folder / "tokenizer_config.json").read_text("utf-8"))["chat_template"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head_size = config["hidden_size"] // config["num_attention_heads"]
    for name, weights in tensors(folder / "model.safetensors"):
        if name.endswith(("q_proj.weight", "k_proj.weight")):  # llama.cpp pairs a head's rows, not its halves
            weights = weights.reshape(-1, 2, head_size // 2, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        yield names.get_name(name, (".weight",)), weights


def as_gpt2(writer, folder, config):
    """Does the same. Its 1,024 positions are repeated to hold a prompt, so it can test plumbing and nothing more."""
    writer.add_block_count(config["n_layer"])
    writer.add_head_count(config["n_head"])
    writer.add_context_length(CONTEXT)
    writer.add_embedding_length(config["n_embd"])
    writer.add_feed_forward_length(4 * config["n_embd"])
    writer.add_layer_norm_eps(config["layer_norm_epsilon"])
    writer.add_tokenizer_pre("gpt-2")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.GPT2, config["n_layer"])
    for name, weights in tensors(folder / "model.safetensors"):
        if name.endswith(("c_attn.weight", "c_proj.weight", "c_fc.weight")):
            weights = weights.T
        if name.endswith("wpe.weight"):
            weights = np.resize(weights, (CONTEXT, config["n_embd"]))
        if not name.endswith((".attn.bias", ".attn.masked_bias")):  # these are masks
            yield names.get_name(name, (".weight", ".bias")), np.ascontiguousarray(weights)


def convert(repository, output):
    folder = Path(snapshot_download(repository, allow_patterns=["config.json", "tokenizer*.json", "model.safetensors"]))
    config = json.loads((folder / "config.json").read_text("utf-8"))
    writer = gguf.GGUFWriter(output, config["model_type"])
    describe_tokenizer(writer, folder, config)
    for name, weights in {"llama": as_llama, "gpt2": as_gpt2}[config["model_type"]](writer, folder, config):
        is_a_matrix = weights.ndim == 2 and not name.startswith("position")
        kind = gguf.GGMLQuantizationType.Q8_0 if is_a_matrix else gguf.GGMLQuantizationType.F32
        writer.add_tensor(name, gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(*sys.argv[1:])
