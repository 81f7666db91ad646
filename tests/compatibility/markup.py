"""A board as outside tools see and press it: by the markup that docs/board.md promises, and nothing else."""

from bs4 import BeautifulSoup

ZONES = ("hand", "table", "opponent", "stock", "redeal-proof")


class Board:
    def __init__(self, client, path, response=None):
        self.client, self.path = client, path
        response = response or client.get(path)
        assert response.status_code == 200
        self.page = BeautifulSoup(response.text, "html.parser")
        self.state = self.page.select_one("#board")["data-state"]
        enabled = self.page.select("#board button[data-action]:not([disabled], [data-action=why])")
        self.buttons = {self._name(button): button for button in enabled}

    def shown(self):
        cards = {zone: self.page.select(f"#{zone} [data-card]") for zone in ZONES}
        seals = {name: self.page.select_one(f"[{name}]") for name in ("data-seal", "data-next-seal")}
        return {
            "state": self.state,
            **{zone: [card["data-card"] for card in found] for zone, found in cards.items()},
            **{name: found and found[name] for name, found in seals.items()},
        }

    def form(self, name):
        """What a browser would post for this button."""
        button = self.buttons[name]
        hidden = button.find_parent("form").select("input[type=hidden]")
        fields = {field["name"]: field.get("value", "") for field in hidden}
        fields.pop("csrfmiddlewaretoken", None)
        return fields | {button["name"]: button["value"]}

    def post(self, form):
        return Board(
            self.client, self.path, self.client.post(self.path, form, headers={"HX-Request": "true"})
        )

    def press(self, name):
        return self.post(self.form(name))

    @staticmethod
    def _name(button):
        card = button if button.has_attr("data-card") else button.select_one("[data-card]")
        return f"{button['data-action']} {card['data-card']}" if card else button["data-action"]
