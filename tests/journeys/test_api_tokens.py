from playwright.sync_api import expect


def test_a_token_is_made_and_revoked_and_the_reference_opens_under_the_csp(cast, open_page, look):
    page = open_page(cast.owner, phone=True)
    page.goto("/account/")
    page.get_by_role("link", name="API-nycklar").click()
    page.get_by_label("Vad ska den användas till?").fill("Discord")
    page.get_by_role("button", name="Skapa nyckel").click()
    headers = {"Authorization": f"Bearer {page.locator('#secret').inner_text()}"}
    look(page, "api-tokens")
    assert page.request.get("/api/v1/me", headers=headers).json()["name"] == "Anna"

    page.get_by_role("button", name="Återkalla: Discord").click()
    page.get_by_role("button", name="Ja, återkalla nyckeln").click()
    expect(page.get_by_text("Discord")).to_have_count(0)
    assert page.request.get("/api/v1/me", headers=headers).status == 401

    page.get_by_role("link", name="API-referens").click()
    page.locator("#attack summary").click()
    expect(page.locator("#attack")).to_contain_text("target_ids")
    look(page, "api-reference", full_page=False)
