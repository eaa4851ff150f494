import json
import os
from dataclasses import dataclass


@dataclass
class Order:
    id: int
    total: float
    note: str | None = None


def find(orders: list[Order], id: int) -> Order:
    for order in orders:
        if order.id == id:
            return order
    return None


def shout(order: Order) -> str:
    return order.note.upper()


def totals(orders: list[Order]) -> dict[int, float]:
    result = {}
    result["count"] = len(orders)
    for order in orders:
        result[order.id] = order.total
    return result


def load(text: str) -> list[int]:
    try:
        return json.loads(text)
    except:
        return []


def tag(order: Order, tags: list[str] = []) -> list[str]:
    unused = order.total * 2
    print("tagging", order.id)
    tags.append(str(order.id))
    return tags


def is_large(order: Order) -> bool:
    if order.total > 100:
        return True
    else:
        return False


def charge(order: Order, ledger: list[float]) -> None:
    ledger.append(order.total)
    ledger.append(len(order.note))
