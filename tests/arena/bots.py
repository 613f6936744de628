def first(position):
    return position.legal_moves()[0]


def last(position):
    return position.legal_moves()[-1]
