# In the repository's settings, set the source of Pages to "GitHub Actions".
# Where mcpdoc itself comes from is MCPDOC_SOURCE, in build-site.sh.
name: Publish the site

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
        with:
          submodules: true
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - id: pages
        uses: actions/configure-pages@v6
      - run: sh build-site.sh --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
          MCPDOC_SOURCE: ${{ vars.MCPDOC_SOURCE }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
          include-hidden-files: true
      - id: deploy
        uses: actions/deploy-pages@v5
