"""What each route takes and gives. The docstrings and descriptions are shown at /docs."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator

from todolite.todos.duplicates.find import THRESHOLD
from todolite.todos.rows import MAX_CHARACTERS
from todolite.todos.suggest.lists import MIN_CONFIDENCE

MAX_INPUTS, MAX_TODOS, MAX_NEW = 2048, 10_000, 100  # the first is OpenAI's


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("A text holds a NUL character. Remove it")
    return text


Text = Annotated[str, Field(max_length=MAX_CHARACTERS), AfterValidator(_without_nul)]
Words = Annotated[str, Field(min_length=1, max_length=MAX_CHARACTERS), AfterValidator(_without_nul)]
Probability = Annotated[float, Field(ge=0, le=1, description="The confidence that an answer needs.")]


class EmbeddingsRequest(BaseModel):
    input: Annotated[list[Words], Field(min_length=1, max_length=MAX_INPUTS, fail_fast=True)] = Field(
        description="One to-do, or several. A tab comes before a list name.",
        examples=[["milk\tcostco", "call mom"]],
    )
    model: str = Field("todolite", description="Any name. The reply repeats it.")
    encoding_format: Literal["float", "base64"] | None = "float"
    dimensions: int | None = Field(None, description="The encoder's own, if given.", examples=[None])

    @field_validator("input", mode="before", json_schema_input_type=str | list[str])
    @classmethod
    def _as_texts(cls, given: object) -> object:
        first = given[0] if isinstance(given, list) and given else None
        if isinstance(first, int | list):
            raise ValueError(
                "Send texts, and not token ids, as this encoder has its own tokenizer. "
                "In LangChain, set check_embedding_ctx_length=False"
            )
        return [given] if isinstance(given, str) else given


class Embedding(BaseModel):
    object: Literal["embedding"]
    index: int
    embedding: list[float] | str = Field(description="A unit vector, or its little-endian float32 in base64.")


class Usage(BaseModel):
    prompt_tokens: int
    total_tokens: int


class Embeddings(BaseModel):
    object: Literal["list"]
    data: list[Embedding]
    model: str
    usage: Usage


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelt field would change the answer unnoticed


class Todo(Strict):
    description: Text = Field(examples=["milk"])
    list: Text | None = Field(None, description="By default, the inbox.", examples=["groceries"])
    id: Text | int | None = Field(None, description="Yours. It comes back as a string.", examples=["1"])
    done: bool = False
    recurring: bool = Field(False, description="Its occurrences are not duplicates.", examples=[False])


class Command(Strict):
    todos: list[Todo] = Field(max_length=MAX_TODOS, fail_fast=True, description="All of one owner's to-dos.")

    @field_validator("todos")
    @classmethod
    def _with_own_ids(cls, todos: list[Todo]) -> list[Todo]:
        first: dict[str, int] = {}
        for at, todo in enumerate(todos):
            if todo.id not in (None, "") and (other := first.setdefault(str(todo.id), at)) != at:
                raise ValueError(f"Items {other} and {at} have the same id. Give each its own, or none")
        return todos


class Search(Command):
    query: Words = Field(examples=["things to buy"])
    top: int = Field(10, ge=1, le=MAX_TODOS)


class Duplicates(Command):
    threshold: Probability = THRESHOLD
    clusters: bool = Field(False, description="Clusters instead of pairs, each with one to keep.")


class DuplicatesOf(Command):
    description: Text = Field(description="A to-do that is being typed.", examples=["buy milk"])
    list: Text | None = Field(None, description="Its list, if it has one yet.", examples=[None])
    threshold: Probability = THRESHOLD


class Suggest(Command):
    descriptions: Annotated[list[Words], Field(min_length=1, max_length=MAX_NEW)] | None = Field(
        None, description="New to-dos. By default, the open, unfiled ones.", examples=[["bananas"]]
    )
    min_confidence: Probability = MIN_CONFIDENCE
    lists_only: bool = Field(False, description="Skip the completions, prerequisites and goals.")


class Group(Command):
    by: Literal["context", "topic"] = "context"


class Predict(Command):
    probes: Annotated[list[Words], Field(min_length=1, max_length=MAX_NEW)] | None = Field(
        None, description="By default, all.", examples=[["place"]]
    )


class Rows(BaseModel):
    data: list[dict[str, Any]] = Field(description="The command's rows. `row` counts `todos` from 1.")


class Cause(BaseModel):
    message: str
    type: str
    param: str | None
    code: None


class Error(BaseModel):
    error: Cause
