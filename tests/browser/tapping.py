"""Playing on the board as a pupil does."""

from playwright.sync_api import expect


def board_heaps(page):
    return [int(text) for text in page.locator(".heap-count").all_inner_texts()]


def tap_stone(page, heap, stone):
    page.locator(f'.heap[data-heap="{heap}"] [data-stone="{stone}"]').click()


def confirm_move(page):
    page.locator(".board-confirm").click()


def tap_move(page, before, after):
    """Take from one heap; `before` and `after` list the heaps as they lie on the board."""
    expect(page.locator(".board.active")).to_be_visible()
    (heap,) = (index for index, stones in enumerate(before) if stones != after[index])
    tap_stone(page, heap, after[heap])
    confirm_move(page)
