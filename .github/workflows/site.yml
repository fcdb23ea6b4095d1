name: Course site

# Under Settings → Pages, choose GitHub Actions as the source. Then start this by hand, or set the
# repository variable PUBLISH_SITE to true to have every push to main start it.
on:
  workflow_dispatch:
  push:
    branches: [main]

permissions:
  contents: read

concurrency: site

jobs:
  build:
    if: github.event_name == 'workflow_dispatch' || vars.PUBLISH_SITE == 'true'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: pip install .
      - name: Build, with a page for each file in scenes/ and each lesson in lessons/
        shell: bash
        run: |
          shopt -s nullglob
          optprec site public scenes/* lessons/*.md
      - uses: actions/upload-pages-artifact@v3
        with:
          path: public

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
