"""The body of TRACE (Savala, 2026): it reads transcripts, and gives a state for each split point.

    a token for each attempt: course + grade + major + position      all courses of a term share one position
          |
       encoder      a token sees its own term and earlier ones
          |
       decoder      a query for each split point; it sees earlier queries, and the tokens of earlier terms
          |
        state

The masks let one pass answer all of a student's split points.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from gradecore.courses.next_term.sequences import GRADE_TOKENS, POSITIONS, TOKEN_FACTS, Sequences, Vocabulary


@dataclass(frozen=True)
class Size:
    """The paper's is Size(256, 4, 4). The default suits a few thousand students and a computer with no GPU."""

    width: int = 32
    heads: int = 2
    layers: int = 1  # in the encoder, and in the decoder
    dropout: float = 0.1


class Embeddings(nn.Module):
    """With `facts`, a token also carries its mark beside the mean mark of that course in that term."""

    def __init__(self, vocabulary: Vocabulary, size: Size, facts: bool = True) -> None:
        super().__init__()
        counts = vocabulary.course_count, GRADE_TOKENS, vocabulary.major_count, POSITIONS, vocabulary.season_count
        tables = [nn.Embedding(count, size.width) for count in counts]
        for table in tables:
            nn.init.normal_(table.weight, std=0.05)  # so a position that no one has reached yet adds next to nothing
        self.course, self.grade, self.major, self.position, self.season = tables
        self.facts = nn.Linear(TOKEN_FACTS, size.width) if facts else None
        self.dropout = nn.Dropout(size.dropout)

    def forward(self, given: Sequences) -> tuple[Tensor, Tensor]:
        """Tokens [students, tokens, width] and queries [students, queries, width]."""
        tokens = self.course(given.course) + self.grade(given.grade) + self.major(given.major)
        tokens = tokens + self.position(given.position) + (0.3 * self.facts(given.facts) if self.facts else 0)
        queries = self.major(given.query_major) + self.position(given.query_position) + self.season(given.query_season)
        return self.dropout(tokens), self.dropout(queries)


class Attention(nn.Module):
    def __init__(self, size: Size) -> None:
        super().__init__()
        self.heads, self.norm = size.heads, nn.LayerNorm(size.width)
        self.query, self.out = nn.Linear(size.width, size.width), nn.Linear(size.width, size.width)
        self.key_value = nn.Linear(size.width, 2 * size.width)

    def forward(self, x: Tensor, mask: Tensor, memory: Tensor | None = None) -> Tensor:
        x = self.norm(x)
        parts = self.query(x), *self.key_value(x if memory is None else memory).chunk(2, -1)
        query, key, value = (part.unflatten(-1, (self.heads, -1)).transpose(1, 2) for part in parts)
        return self.out(functional.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).flatten(2))


class Layer(nn.Module):
    """Self-attention, attention to the encoder if this is a layer of the decoder, and a feed-forward step."""

    def __init__(self, size: Size, decodes: bool) -> None:
        super().__init__()
        width = size.width
        self.own, self.across = Attention(size), Attention(size) if decodes else None
        self.feed = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )

    def forward(self, x: Tensor, mask: Tensor, memory: Tensor | None = None, across: Tensor | None = None) -> Tensor:
        x = x + self.own(x, mask)
        if self.across:
            x = x + self.across(x, across, memory)
        return x + self.feed(x)


class Transformer(nn.Module):
    def __init__(self, vocabulary: Vocabulary, size: Size, facts: bool = True) -> None:
        super().__init__()
        self.embeddings = Embeddings(vocabulary, size, facts)
        self.encoder = nn.ModuleList(Layer(size, decodes=False) for _ in range(size.layers))
        self.decoder = nn.ModuleList(Layer(size, decodes=True) for _ in range(size.layers))
        self.memory_norm, self.norm = nn.LayerNorm(size.width), nn.LayerNorm(size.width)
        self.dropout = nn.Dropout(size.dropout)
        self.fading = nn.Buffer(torch.linspace(0, 1, size.heads)[:, None, None])  # later heads favour recent terms

    def forward(self, given: Sequences) -> Tensor:
        """[split points asked for, width]"""
        tokens, queries = self.embeddings(given)
        # Padding is in a term later than all others, so the causal masks are the padding masks too.
        term, query_term = given.term[:, None], given.query_term[:, None]
        for layer in self.encoder:
            tokens = layer(tokens, term[..., None] >= term[..., None, :])
        memory, gap = self.memory_norm(tokens), query_term[..., None] - term[..., None, :]
        age = (gap - gap.masked_fill(gap <= 0, gap.max()).amin(-1, keepdim=True)).clamp(0, 8)
        earlier = (-self.fading * age).masked_fill(gap <= 0, -torch.inf)
        for layer in self.decoder:
            queries = layer(queries, query_term[..., None] >= query_term[..., None, :], memory, earlier)
        return self.dropout(self.norm(queries.flatten(0, 1)[given.asked]))
