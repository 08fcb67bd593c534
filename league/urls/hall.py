from django.urls import include, path

from league.views import adjustments, desk, desk_sheet, paper, printing, projector, table_cards

match_day = [
    path("desk/", desk.desk, name="desk"),
    path("desk/rounds/<int:round_id>/close/", desk.close_round, name="close_round"),
    path("desk/rounds/<int:round_id>/reopen/", desk.reopen_round, name="reopen_round"),
    path("desk/hold/", desk.hold_results, name="hold_results"),
    path("penalties/", adjustments.adjustments, name="adjustments"),
    path("penalties/<int:adjustment_id>/withdraw/", adjustments.withdraw, name="withdraw_adjustment"),
    path("print/", printing.print_menu, name="print_menu"),
    path("print/cards/", printing.print_cards, name="print_cards"),
    path("print/seating/", printing.print_seating, name="print_seating"),
    path("print/paper/", printing.print_paper, name="print_paper"),
    path("print/results/", printing.print_results, name="print_results"),
    path("print/certificates/", printing.print_certificates, name="print_certificates"),
    path("projector/", projector.projector, name="projector"),
    path("prizes/", projector.prize_giving, name="prize_giving"),
    path("prizes/show/", projector.prize_list, name="prize_list"),
]

urlpatterns = [
    path("organise/days/<int:day_id>/", include(match_day)),
    path("organise/sheets/<uuid:sheet_id>/desk/", desk_sheet.desk_sheet, name="desk_sheet"),
    path("organise/sheets/<uuid:sheet_id>/paper/", paper.paper_deals, name="paper_deals"),
    path("organise/sheets/<uuid:sheet_id>/totals/", paper.paper_totals, name="paper_totals"),
    path("organise/sheets/<uuid:sheet_id>/totals/withdraw/", paper.withdraw_totals, name="withdraw_totals"),
    path("t/<slug:key>/next/", table_cards.table_next, name="table_next"),
    path("code/", table_cards.table_code, name="table_code"),
    path("c/<slug:card_key>/", table_cards.table_card, name="table_card"),
    path("c/<slug:card_key>/wait/", table_cards.table_card_wait, name="table_card_wait"),
]
