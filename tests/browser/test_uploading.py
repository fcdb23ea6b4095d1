import io

import pandas as pd
import pytest
from playwright.sync_api import expect

PLAIN = b"width,height,label\n1,1,yes\n2,1.5,yes\n5,6,no\n6,5.5,no\n7,7,no\n6.5,8,no\n"


def explore(tab, title):
    tab.press("Explore")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    return tab.until(lambda: tab.scene().title == title and tab.scene())


def test_a_plain_csv_is_stepped_through_in_its_own_units_and_rows(app):
    app.upload("mine.csv", PLAIN)
    data = explore(app, "mine.csv").points.data
    assert (data.feature_names, data.class_names) == (("width", "height"), ("no", "yes"))
    expect(app.sentence).to_contain_text("captures 2 of the 2 positives")
    assert app.drawn()[3] == (2, 1.5)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a,b,label\n1,2,yes\n3,4,yes\n5,7,yes\n", "only one class"),
        (b"a,b,label\n", "cannot be used"),
        (bytes(range(256)) * 4, "cannot be used"),
    ],
    ids=["one class", "no points", "unreadable"],
)
def test_an_unusable_file_is_explained_and_the_data_stays(app, content, message):
    before = app.drawn()
    app.upload("bad.csv", content)
    expect(app.page.get_by_role("dialog").get_by_role("alert")).to_contain_text(message)
    app.page.keyboard.press("Escape")
    app.press("Next stage")
    app.expect_stage(1)
    assert app.drawn() == before


def test_an_ambiguous_file_gets_a_question(app):
    app.upload("unsure.csv", b"a;b;label\n1,234;2,500;yes\n3,125;4,750;no\n5,625;1,875;no\n")
    app.choose("Your answer", "decimal")
    assert explore(app, "unsure.csv").points.data.X[0, 0] in (1.234, 1234)


def test_pasted_text(app):
    app.press("Your data")
    app.page.get_by_role("radio", name="Paste").click()
    app.page.get_by_role("textbox").fill(PLAIN.decode().replace(",", "\t"))
    app.press("Read")
    assert len(explore(app, "Pasted data").points.data) == 6


def test_explore_takes_the_text_that_is_in_the_box(app):
    app.press("Your data")
    app.page.get_by_role("radio", name="Paste").click()
    app.page.get_by_role("textbox").fill(PLAIN.decode())
    app.press("Read")
    expect(app.button("Explore")).to_be_visible()
    app.page.get_by_role("textbox").fill(PLAIN.decode() + "9,9,no\n")
    assert len(explore(app, "Pasted data").points.data) == 7


def test_unusable_files_leave_the_last_good_one_and_its_choices(app):
    dialog = app.page.get_by_role("dialog")
    app.upload("first.csv", PLAIN)
    expect(dialog).to_contain_text("first.csv: 6 rows")
    app.upload("mine.csv", b"a,smokes,c\n1.5,0,1\n2.5,1,1\n3.5,0,0\n4.5,0,1")
    expect(dialog).to_contain_text("mine.csv: 4 rows")
    app.choose("Label column", "smokes")
    expect(dialog).to_contain_text("1 positive among 4 rows")
    app.upload("empty.csv", b"a,b,label\n")
    expect(dialog.get_by_role("alert")).to_contain_text("empty.csv cannot be used")
    app.upload("alike.csv", b"a,label\n1,yes\n2,yes")
    expect(dialog.get_by_role("alert")).to_contain_text("only one class")
    app.page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)
    app.press("Your data")
    assert explore(app, "mine.csv").points.data.feature_names == ("a", "c")


def test_a_choice_of_sheet_and_one_feature(app):
    book, table = io.BytesIO(), pd.read_csv(io.BytesIO(PLAIN))
    with pd.ExcelWriter(book) as writer:
        table.to_excel(writer, sheet_name="both", index=False)
        table.drop(columns="width").to_excel(writer, sheet_name="single", index=False)
    app.upload("book.xlsx", book.getvalue())
    app.choose("Sheet", "single")
    expect(app.page.get_by_text("6 rows, 1 feature")).to_be_visible()
    assert explore(app, "book.xlsx").points.data.feature_names == ("height",)
    expect(app.graph().get_by_text("signed distance to the boundary")).to_be_visible()


def test_three_views_of_many_features(app):
    for view, caption, shown in [
        ("All features", "Fitted on 30 features", "signed distance"),
        ("Two columns", "Fitted on two columns", "mean radius"),
        ("Two principal components", "two principal components of 30", "% of the variance)"),
    ]:
        app.press("Your data")
        app.page.get_by_role("radio", name="scikit-learn's data").click()
        app.page.get_by_text(view, exact=True).click()
        app.press("Explore")
        expect(app.page.locator(".op-heading")).to_contain_text(caption)
        expect(app.graph().get_by_text(shown).first).to_be_visible()
        expect(app.graph("weights")).to_be_visible(visible=view == "All features")
        expect(app.button("Draw")).to_be_visible(visible=view != "All features")


def test_names_in_a_file_stay_text_everywhere(app, open_tab, tmp_path, server):
    image, markup = f"![]({server}/fetched)", f"<img src={server}/fetched></script><b>%{{y}}</b>"
    fetched = []
    app.page.on("request", lambda request: "fetched" in request.url and fetched.append(request.url))
    text = PLAIN.decode().replace("width,height", f"{image},{markup}").replace("yes", image)
    app.upload("<i>mine.csv", text.encode())
    explore(app, "<i>mine.csv")
    expect(app.page.get_by_role("heading", level=1)).to_have_text("<i>mine.csv")
    expect(app.graph().locator(".ytitle")).to_have_text(markup)
    app.press("Export")
    file = tmp_path / "slides.html"
    file.write_bytes(app.download("Player for slides, offline (HTML)").read_bytes())
    expect(open_tab(file.as_uri()).graph().locator(".ytitle")).to_have_text(markup)
    app.page.get_by_role("dialog").get_by_role("button", name="Close").click()
    app.page.get_by_text("Inspector", exact=True).click()
    for tab, landmark in [("This program", "Worst violation"), ("Points", "To the cut")]:
        app.page.get_by_role("tab", name=tab).click()
        expect(app.page.get_by_text(landmark)).to_be_visible()
    assert fetched == []
