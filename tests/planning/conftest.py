from models.fixtures import ollama_url, provider  # noqa: F401
from workflow.conftest import agent_pai, pai  # noqa: F401
