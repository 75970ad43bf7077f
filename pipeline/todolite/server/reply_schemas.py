"""What each route gives, for /docs and for generated clients. Replies are written without these classes."""

from datetime import datetime
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

Confidence = Annotated[float, Field(description="From 0 to 1.", examples=[0.93])]
Created = Annotated[
    datetime | None,
    Field(description="With no zone: in UTC, if it was sent with one.", examples=["2025-03-03T08:30:00"]),
]
Texts = list[str]


class Health(BaseModel):
    status: Literal["ok"]
    dimension: int = Field(description="The length of a vector.")
    fingerprint: str = Field(description="It names the model.")


class Model(BaseModel):
    id: str = Field(examples=["todolite"])
    object: Literal["model"]
    created: int = Field(description="When the server loaded it, in Unix time.")
    owned_by: Literal["todolite"]


class Models(BaseModel):
    object: Literal["list"]
    data: list[Model]


class Warned(BaseModel):
    warnings: Texts = Field(
        [], description="Only if there are any, such as of to-dos that are not in English.", examples=[[]]
    )


class Embedding(BaseModel):
    object: Literal["embedding"]
    index: int
    embedding: list[float] | str = Field(description="A unit vector, or its little-endian float32 in base64.")


class Usage(BaseModel):
    prompt_tokens: int
    total_tokens: int


class Embeddings(Warned):
    object: Literal["list"]
    data: list[Embedding]
    model: str
    usage: Usage


class Row(BaseModel):
    description: str = Field(examples=["buy milk"])
    list: str = Field(examples=["Groceries"])
    id: str = Field(description="As it was sent, or empty.", examples=["1"])
    done: bool = Field(examples=[False])
    row: int | None = Field(description="Its place in `todos`, from 1. A new to-do has none.", examples=[1])
    created: Created
    parent: str | None = Field(examples=[None])
    tags: Texts = Field(examples=[["errands"]])


class Match(Row):
    repeats: int = Field(description="How many times the owner has this very to-do.", examples=[1])
    match: str = Field(description="How it matches the query.", examples=["words"])
    score: Confidence


class Duplicate(Row):
    confidence: Confidence


class Pair(Duplicate):
    """The `other_` to-do is the later one."""

    other_description: str = Field(examples=["Buy milk!"])
    other_list: str = Field(examples=["inbox"])
    other_id: str = Field(examples=["7"])
    other_done: bool = Field(examples=[False])
    other_row: int = Field(examples=[7])
    other_created: Created
    other_parent: str | None = Field(examples=[None])
    other_tags: Texts = Field(examples=[[]])


class ClusterMember(Duplicate):
    cluster: int = Field(examples=[1])
    keep: bool = Field(description="It is set on one member of each cluster.")


class Suggestion(Row):
    """With `lists_only`, it has no completions, prerequisites or goals."""

    suggested_list: str | None = Field(description="Null under `min_confidence`.", examples=["Groceries"])
    confidence: Confidence
    completions: Texts = Field([], examples=[["buy milk"]])
    prerequisites: Texts = Field([], examples=[["to go to the store"]])
    goals: Texts = Field([], examples=[["to have food at home"]])


class Filled(Row):
    value: str | None = Field(description="Null under `min_confidence`.", examples=["high"])
    confidence: Confidence


class Estimate(Row):
    """With `numeric`: the median, and a range that is to hold 80% of true values."""

    value: float | None = Field(examples=[2])
    low: float | None = Field(examples=[0.5])
    high: float | None = Field(examples=[8])


class Grouped(Row):
    group: str | None = Field(description="Null if it fits with no other to-do.", examples=["supermarket"])
    confidence: Confidence | None


class Predicted(Row):
    """Each probe adds its label and a confidence, such as `place` and `place_confidence`."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, str | float | None]


R = TypeVar("R")


class Rows(Warned, Generic[R]):
    data: list[R]


class Cause(BaseModel):
    message: str = Field(examples=["query: Field required."])
    type: str = Field(examples=["invalid_request_error"])
    param: str | None = Field(examples=["query"])
    code: None


class Error(BaseModel):
    error: Cause
