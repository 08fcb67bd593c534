from django.urls import path

from league.views.match_days import (
    adjustments,
    check_in,
    days,
    desk,
    desk_sheet,
    draw,
    paper,
    printing,
    projector,
    seating,
    table_cards,
)

SEASON = "organise/seasons/<slug:slug>/"
DAY = "organise/days/<int:day_id>/"
ROUND = "organise/rounds/<int:round_id>/"

urlpatterns = [
    path(SEASON + "new-day/", days.new_day, name="new_day"),
    path(DAY, days.day_page, name="organise_day"),
    path(DAY + "edit/", days.edit_day, name="edit_day"),
    path(DAY + "remove/", days.remove_day, name="remove_day"),
    path(DAY + "check-in/", check_in.check_in_page, name="check_in"),
    path(DAY + "check-in/search/", check_in.search, name="check_in_search"),
    path(DAY + "check-in/change/", check_in.change_attendance, name="change_attendance"),
    path(DAY + "check-in/paste/", check_in.paste, name="check_in_paste"),
    path(DAY + "draw/", draw.draw, name="draw"),
    path(ROUND, seating.round_page, name="organise_round"),
    path(ROUND + "redraw/", draw.redraw, name="redraw"),
    path(ROUND + "discard/", draw.discard, name="discard_round"),
    path(ROUND + "latecomer/", seating.latecomer, name="latecomer"),
    path("organise/sheets/<uuid:sheet_id>/seating/", seating.sheet_seating, name="sheet_seating"),
    path(DAY + "desk/", desk.desk, name="desk"),
    path(DAY + "desk/rounds/<int:round_id>/close/", desk.close_round, name="close_round"),
    path(DAY + "desk/rounds/<int:round_id>/reopen/", desk.reopen_round, name="reopen_round"),
    path(DAY + "desk/hold/", desk.hold_results, name="hold_results"),
    path(DAY + "penalties/", adjustments.adjustments, name="adjustments"),
    path(DAY + "penalties/<int:adjustment_id>/withdraw/", adjustments.withdraw, name="withdraw_adjustment"),
    path(DAY + "print/", printing.print_menu, name="print_menu"),
    path(DAY + "print/cards/", printing.print_cards, name="print_cards"),
    path(DAY + "print/seating/", printing.print_seating, name="print_seating"),
    path(DAY + "print/paper/", printing.print_paper, name="print_paper"),
    path(DAY + "print/results/", printing.print_results, name="print_results"),
    path(DAY + "print/certificates/", printing.print_certificates, name="print_certificates"),
    path(DAY + "projector/", projector.projector, name="projector"),
    path(DAY + "prizes/", projector.prize_giving, name="prize_giving"),
    path(DAY + "prizes/show/", projector.prize_list, name="prize_list"),
    path("organise/sheets/<uuid:sheet_id>/desk/", desk_sheet.desk_sheet, name="desk_sheet"),
    path("organise/sheets/<uuid:sheet_id>/paper/", paper.paper_deals, name="paper_deals"),
    path("organise/sheets/<uuid:sheet_id>/totals/", paper.paper_totals, name="paper_totals"),
    path("organise/sheets/<uuid:sheet_id>/totals/withdraw/", paper.withdraw_totals, name="withdraw_totals"),
    path("t/<slug:key>/next/", table_cards.table_next, name="table_next"),
    path("code/", table_cards.table_code, name="table_code"),
    path("c/<slug:card_key>/", table_cards.table_card, name="table_card"),
    path("c/<slug:card_key>/wait/", table_cards.table_card_wait, name="table_card_wait"),
]
