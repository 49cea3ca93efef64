"""OpenAI's Chat Completions API. Only the client, which makes reviewloop's own calls, needs its SDK."""
