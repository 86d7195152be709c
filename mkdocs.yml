site_name: wordsolver
site_dir: build/manual
use_directory_urls: false # so that the pages also open as files
strict: true
hooks: [tools/manual.py]
watch: [README.md, wordsolver]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: readthedocs
  highlightjs: false # it would be loaded from the network
  navigation_depth: 3
extra_css: [manual.css]

markdown_extensions:
  - pymdownx.highlight: { noclasses: true }
  - pymdownx.superfences
  - toc: { permalink: true }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            allow_inspection: false # the source is read, so the core need not be compiled
            docstring_style: google
            docstring_section_style: list
            docstring_options: { warn_missing_types: false }
            extensions: [tools/manual.py:Tidy]
            filters: ["!^_"]
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_root_full_path: false
            show_source: false

# tools/manual.py makes index.md and the pages under python/.
nav:
  - Home: index.md
  - tutorial.md
  - Guides:
      - guides/solve.md
      - guides/play.md
      - guides/app.md
      - guides/dictionaries.md
      - guides/build-a-game.md
      - guides/publish.md
      - guides/research.md
  - Reference:
      - reference/install.md
      - reference/command.md
      - Python:
          - Overview: reference/python.md
          - python/values.md
          - python/searches.md
          - python/boards.md
          - python/making.md
          - python/files.md
          - python/errors.md
      - reference/layouts.md
      - reference/photos.md
      - reference/word-lists.md
      - reference/matching.md
      - reference/games.md
      - reference/hints-and-audit.md
      - reference/making.md
      - reference/output.md
      - reference/errors-and-limits.md
      - compiled-lexicon.md
  - Background:
      - background/design.md
      - background/engine.md
      - background/proof.md
      - background/vision.md
      - background/guessing.md
      - background/performance.md
      - background/accuracy.md
  - Project:
      - contributing.md
      - background/testing.md
