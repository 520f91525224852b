"""A result as JSON, the same whether it is printed or saved."""

import json

from pydantic import BaseModel


def json_text(result: BaseModel) -> str:
    return json.dumps(result.model_dump(mode="json"), indent=2) + "\n"
