from tests.corrections.steps import filled_in


def send(client, url, **typed):
    """Opens a page, types over some of its form's fields, and follows where sending it leads."""
    return client.post(url, filled_in(client.get(url), **typed), follow=True)
