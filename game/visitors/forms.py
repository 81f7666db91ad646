"""The settings form."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from game.board.wording import LEVEL_NAMES, RULE_NAMES
from game.visitors.models import HOUSE_RULE_FIELDS, Visitor


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]  # generic only in the stubs
    level = forms.ChoiceField(label=_("Opponent"), choices=LEVEL_NAMES)

    class Meta:
        model = Visitor
        fields = (
            *("level", *HOUSE_RULE_FIELDS),
            *("sort", "pace", "theme", "confirm", "four_colours", "sound", "show_discard", "show_known"),
        )
        labels = RULE_NAMES

    def __init__(self, data: QueryDict | None, without: Collection[str], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        for name in without:
            del self.fields[name]
        for field in self:
            # A form without them, such as a script's, is compared with the stored settings.
            field.field.show_hidden_initial = field.html_initial_name in self.data

    @property
    def initial_fields(self) -> dict[str, object]:
        """Hidden fields with the values that the form was first drawn with, for `changes`."""
        return {
            field.html_initial_name: self.data.get(field.html_initial_name, field.initial) for field in self
        }

    @property
    def changes(self) -> dict[str, Any]:
        """Only what was changed in this form, so that an older tab undoes nothing that a newer one saved."""
        return {name: self.cleaned_data[name] for name in self.changed_data}
