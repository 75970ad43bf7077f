"""What each route takes. The docstrings and descriptions are shown at /docs."""

from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    StrictFloat,
    StrictInt,
    ValidationInfo,
    field_validator,
)

from todolite.server.examples import example
from todolite.todos.duplicates.find import THRESHOLD
from todolite.todos.rows import MAX_CHARACTERS
from todolite.todos.todos import MIN_CONFIDENCE

MAX_INPUTS, MAX_TODOS, MAX_NEW = 2048, 50_000, 100  # the first is OpenAI's
MODEL_NAME = "todolite"


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("A text holds a NUL character. Remove it")
    return text


Text = Annotated[str, Field(max_length=MAX_CHARACTERS), AfterValidator(_without_nul)]
Words = Annotated[str, Field(min_length=1, max_length=MAX_CHARACTERS), AfterValidator(_without_nul)]
Tags = Annotated[list[Text], Field(max_length=100, fail_fast=True)]
Probability = Annotated[float, Field(ge=0, le=1, description="The confidence that an answer needs.")]


class EmbeddingsRequest(BaseModel):
    input: Annotated[list[Words], Field(min_length=1, max_length=MAX_INPUTS, fail_fast=True)] = Field(
        description="One to-do, or several. A tab comes before a list name.",
        examples=[["milk\tcostco", "call mom"]],
    )
    model: str = Field(MODEL_NAME, description="Any name. The reply repeats it.")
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


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelt field would change the answer unnoticed


class Todo(Strict):
    description: Text
    list: Text | None = Field(None, description="By default, the inbox.")
    id: Text | int | None = Field(None, description="Yours. It comes back as it was sent, in a string.")
    done: bool = False
    recurring: bool = Field(False, description="Its occurrences are not duplicates.")
    created: Text | StrictInt | StrictFloat | None = Field(
        None,
        description="When it was written, best in ISO 8601 or Unix time. `suggest` and `fill` use the order.",
    )
    parent: Text | None = Field(None, description="The description of the to-do that it is a step of.")
    tags: Tags | None = None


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
    model_config = example(query="things to buy", top=3)
    query: Words
    top: int = Field(10, ge=1, le=MAX_TODOS)


class Duplicates(Command):
    model_config = example()
    threshold: Probability = THRESHOLD
    clusters: bool = Field(False, description="Clusters instead of pairs, each with one to keep.")


class DuplicatesOf(Command):
    model_config = example(description="Eggs!")
    description: Text = Field(description="A to-do that is being typed.")
    list: Text | None = Field(None, description="Its list, if it has one yet.")
    parent: Text | None = Field(None, description="The to-do that it would be a step of.")
    threshold: Probability = THRESHOLD


class Suggest(Command):
    model_config = example(descriptions=["bananas"])
    descriptions: Annotated[list[Words], Field(min_length=1, max_length=MAX_NEW)] | None = Field(
        None, description="New to-dos. By default, the open, unfiled ones."
    )
    min_confidence: Probability = MIN_CONFIDENCE
    lists_only: bool = Field(False, description="Skip the completions, prerequisites and goals.")


class Fill(Command):
    model_config = example(values=["low", "low", "low", "high", "high", None, None])
    values: list[Text | StrictBool | StrictInt | StrictFloat | None] = Field(
        fail_fast=True,
        description="One for each to-do, such as its priority. Null or blank where it is lacking.",
    )
    numeric: bool = Field(False, description="Give a median and a range, instead of the likeliest value.")
    min_confidence: Probability = 0

    @field_validator("values")
    @classmethod
    def _one_each(cls, values: list[object], info: ValidationInfo) -> list[object]:
        if len(values) != (count := len(info.data.get("todos", values))):
            raise ValueError(
                f"Got {len(values):,} for {count:,} to-dos. Give one each, with null for a blank"
            )
        return values


class Group(Command):
    model_config = example(by="context")
    by: Literal["context", "topic"] = "context"


class Predict(Command):
    model_config = example(probes=["intent"])
    probes: Annotated[list[Words], Field(min_length=1, max_length=MAX_NEW)] | None = Field(
        None, description="By default, all."
    )
