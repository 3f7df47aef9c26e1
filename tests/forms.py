"""Sending a page's forms as a browser does, hidden fields and all."""

from urllib.parse import urljoin

from lxml import html


class Form:
    def __init__(self, client, url, element):
        self.client, self.element = client, element
        self.action = urljoin(url, element.get("action", ""))

    @property
    def names(self):
        return {field.get("name") for field in self.element.xpath(".//*[@name]")}

    @property
    def has_controls(self):
        controls = (
            ".//input[not(@type='hidden' or @readonly)] | .//select | .//textarea[not(@hidden)]"
        )
        return bool(self.element.xpath(controls))

    def send(self, typed=None):
        """The page that follows."""
        data = {}
        for name, value in self.element.form_values():
            data.setdefault(name, []).append(value.removeprefix("\n"))
        for radio in self.element.xpath(".//input[@type='radio'][@checked][@value='']"):
            data[radio.name] = ""  # lxml says "on"
        return self.client.post(self.action, data | (typed or {}), follow=True)


def forms_in(response):
    url = response.wsgi_request.get_full_path()
    found = html.fromstring(response.text).xpath("//form[@method='post']")
    return [Form(response.client, url, element) for element in found]


def form_with(response, name):
    """The first form of a page that has a field or a button of this name."""
    return next(form for form in forms_in(response) if name in form.names)
