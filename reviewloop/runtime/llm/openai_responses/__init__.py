"""OpenAI's Responses API, which the gateway relays. reviewloop's own calls use Chat Completions."""
