"""The network that looks at a track. Needs only torch and numpy.

`irwatch.models.layout` describes its tensors.
"""

import torch
from torch import Tensor, nn

from irwatch.classes import CLASSES
from irwatch.models.base import Model, conv
from irwatch.models.layout import CROP, MEASURES, TUBE_AGES, TUBE_LEVELS
from irwatch.types import MID_GREY

OWN_FEATURES = 144


def _dense(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs), nn.ReLU())


def _tower(first: nn.Module, inputs: int, width: int, outputs: int) -> nn.Sequential:
    """`first` halves the crop."""
    return nn.Sequential(
        first,
        conv(inputs, width, stride=2),
        conv(width, width),
        conv(width, width, stride=2),
        nn.Flatten(),
        _dense(width * (CROP // 8) ** 2, outputs),
    )


class TrackClassifier(Model):
    """The surroundings help to tell clutter, but have no say in the class: they show the site."""

    architecture = "track-classifier"

    def __init__(self, width: int = 48) -> None:
        super().__init__(width=width)
        halving = {"size": 4, "stride": 2, "padding": 1}
        first = nn.Sequential(conv(len(TUBE_AGES), 32, **halving), conv(32, 32))  # type: ignore[arg-type]
        self.looks = _tower(first, 32, width, 96)
        self.near = _tower(conv(3, 16, **halving), 16, 24, 48)  # type: ignore[arg-type]
        self.wide = _tower(conv(3, 16, **halving), 16, 32, 48)  # type: ignore[arg-type]
        self.measures = nn.Sequential(_dense(MEASURES, 64), _dense(64, 48))
        self.flying = nn.Sequential(nn.Dropout(0.1), _dense(240, 96), nn.Linear(96, 1))
        self.classes = nn.Sequential(
            nn.Dropout(0.1), _dense(OWN_FEATURES, 96), nn.Linear(96, len(CLASSES))
        )

    def forward(self, tubes: Tensor, views: Tensor, measures: Tensor) -> Tensor:
        return self.heads(self.features(tubes, views, measures))

    def heads(self, features: Tensor) -> Tensor:
        return torch.cat([self.flying(features), self.classes(features[:, :OWN_FEATURES])], 1)

    def features(self, tubes: Tensor, views: Tensor, measures: Tensor) -> Tensor:
        """The track's own, and then those of its surroundings. None is negative."""
        tubes = (tubes.float() - MID_GREY) / TUBE_LEVELS
        near, wide = ((views.float() - MID_GREY) / 48).chunk(2, 1)
        own = torch.cat([self.looks(_changes(tubes)), self.measures(measures)], 1)
        return torch.cat([own, self.near(_changes(near)), self.wide(_changes(wide))], 1)


def _changes(pictures: Tensor) -> Tensor:
    """The first picture, and how each other one differs from it."""
    first = pictures[:, :1]
    return torch.cat([first, 2 * (pictures[:, 1:] - first)], 1)
