"""What a call cost, where that can be known."""

import contextlib

from tapwright.models import Model, Reply
from tapwright.models.served import ServedModel


def cost_of(model: Model, reply: Reply, input_price: float | None, output_price: float | None) -> float | None:
    """In dollars: by the user's own prices, else the provider's bill, else the list that genai-prices ships."""
    if input_price is not None or output_price is not None:
        return (reply.input_tokens * (input_price or 0) + reply.output_tokens * (output_price or 0)) / 1e6
    if reply.cost is not None or not isinstance(model, ServedModel):
        return reply.cost
    if model.provider.is_local:
        return None if model.is_forwarded else 0.0
    if model.base_url != model.provider.base_url or not model.provider.price_id:
        return None
    with contextlib.suppress(ImportError, LookupError, ValueError):
        from genai_prices import Usage, calc_price

        usage = Usage(
            input_tokens=reply.input_tokens, output_tokens=reply.output_tokens, cache_read_tokens=reply.cached_tokens
        )
        return float(calc_price(usage, model.model, provider_id=model.provider.price_id).total_price)
    return None
