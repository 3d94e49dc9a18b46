INHERIT: mkdocs.yml
site_name: Apuntes de Aprendizaje Reforzado
site_url: ""  # The build sets it from SITE_URL.
docs_dir: docs/es
site_dir: site/es
hooks: []

theme:
  language: es

markdown_extensions:
  gen.publish.extension:
    docs: docs/es

extra:
  to_root: ../
  labels:
    notes: Apuntes
    subject: Aprendizaje Reforzado
    position: Apunte {number} de {count}
    breadcrumb: Ruta de navegación
    menu: Contenido
    home: El curso
    theme: Cambiar entre tema claro y oscuro
    credit: >-
      La notación y los experimentos clásicos siguen a Richard S. Sutton y Andrew G. Barto,
      «Reinforcement Learning: An Introduction», 2.ª edición, MIT Press, 2018.
