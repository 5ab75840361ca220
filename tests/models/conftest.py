from models.fixtures import ollama_url, provider  # noqa: F401
