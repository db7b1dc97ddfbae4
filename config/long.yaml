# Work too long for `snakemake all`: run it with `make long`. Raise `parts` to spread an instance over a cluster.
# It takes about ten processor hours; `snakemake results/NAME/result.json` runs one instance.
# The Ukrainian and Russian texts were made by a language model.
instances:
  central-count:
    title:
      en: How many layouts are centrally symmetric?
      uk: Скільки є центрально-симетричних укладань?
      ru: Сколько есть центрально-симметричных укладок?
    puzzle: packing
    objective: count
    board: 12x12
    pieces: pentominoes
    symmetry: central
    engine: search
    search_mode: exhaustive
    scan_order: corners
    parts: 4
    time_limit: 3600

  central-max-r:
    title:
      en: Twins as far apart as central symmetry allows
      uk: Близнюки якомога далі за центральної симетрії
      ru: Близнецы как можно дальше при центральной симметрии
    puzzle: packing
    objective: max-r
    board: 12x12
    pieces: pentominoes
    symmetry: central
    engine: search
    search_mode: exhaustive
    parts: 4
    time_limit: 3600
    published: {value: 1254, by: {en: Konstantin Shamsutdinov, uk: Костянтин Шамсутдінов, ru: Константин Шамсутдинов}}

  r-below-4:
    title:
      en: Is there a layout with r < 4?
      uk: Чи є укладання з r < 4?
      ru: Есть ли укладка с r < 4?
    puzzle: packing
    objective: any
    board: 12x12
    pieces: pentominoes
    r_at_most: 3
    engine: search
    search_mode: exhaustive
    scan_order: quadrants
    parts: 16
    time_limit: 7200

  # A control for the run above: the same search, where it has something to find.
  r-4-with-l-apart:
    title:
      en: Every layout in which only the L twins are apart, by 2
      uk: Усі укладання, де нарізно лише близнюки L, на відстані 2
      ru: Все укладки, где врозь только близнецы L, на расстоянии 2
    puzzle: packing
    objective: count
    board: 12x12
    pieces: pentominoes
    r_at_most: 4
    distances: {F: 0, I: 0, L: 2, N: 0, P: 0, T: 0, U: 0, V: 0, W: 0, X: 0, Y: 0, Z: 0}
    engine: search
    search_mode: exhaustive
    scan_order: quadrants
    parts: 8
    time_limit: 7200

  # It starts from nothing, so the layout that it ends with is also its control.
  max-r-descent:
    title:
      en: Twins as far apart as possible, searched in full
      uk: Близнюки якомога далі, повним перебором
      ru: Близнецы как можно дальше, полным перебором
    puzzle: packing
    objective: max-r
    board: 12x12
    pieces: pentominoes
    engine: search
    search_mode: exhaustive
    scan_order: priced
    threads: 1
    time_limit: 7200

  r-1267-count:
    title:
      en: Every layout with the largest r
      uk: Усі укладання з найбільшим r
      ru: Все укладки с наибольшим r
    puzzle: packing
    objective: count
    board: 12x12
    pieces: pentominoes
    r_at_least: 1267
    keep: 16
    engine: search
    search_mode: exhaustive
    scan_order: priced
    threads: 1
    time_limit: 7200

  same-orientation-all:
    title:
      en: All twins in the same orientation, searched in full
      uk: Усі близнюки однаково орієнтовані, повним перебором
      ru: Все близнецы одинаково ориентированы, полным перебором
    puzzle: packing
    objective: any
    board: 12x12
    pieces: pentominoes
    same_orientation: true
    engine: search
    search_mode: exhaustive
    scan_order: quadrants
    parts: 128
    time_limit: 14400

  same-orientation-beams: &beams
    title:
      en: All twins in the same orientation, by wide beams
      uk: Усі близнюки однаково орієнтовані, широким променевим пошуком
      ru: Все близнецы одинаково ориентированы, широким лучевым поиском
    puzzle: packing
    objective: any
    board: 12x12
    pieces: pentominoes
    same_orientation: true
    engine: search
    search_mode: heuristic
    beam_width: 850000
    max_passes: 1
    memory_limit_mb: 2500
    parts: 6
    time_limit: 7200

  same-orientation-beams-by-quadrants:
    <<: *beams
    title:
      en: All twins in the same orientation, by wide beams in one more scan order
      uk: Усі близнюки однаково орієнтовані, променевим пошуком зі ще одним порядком обходу
      ru: Все близнецы одинаково ориентированы, лучевым поиском с ещё одним порядком обхода
    scan_order: quadrants
    beam_width: 1000000
    parts: 2

  free-region-beams:
    title:
      en: The largest free region, by wide beams
      uk: Найбільша вільна область, широким променевим пошуком
      ru: Наибольшая свободная область, широким лучевым поиском
    puzzle: packing
    objective: max-free-region
    board: 12x12
    pieces: pentominoes
    engine: search
    search_mode: heuristic
    beam_width: 200000
    max_passes: 2
    threads: 1
    time_limit: 7200

  max-r-beams:
    title:
      en: Twins as far apart as possible, by wide beams that assume no symmetry
      uk: Близнюки якомога далі, променевим пошуком без припущення про симетрію
      ru: Близнецы как можно дальше, лучевым поиском без предположения о симметрии
    puzzle: packing
    objective: max-r
    board: 12x12
    pieces: pentominoes
    engine: search
    search_mode: heuristic
    max_positions: 200000000
    threads: 1

  count-sampled:
    title:
      en: How many layouts are there? A longer sample
      uk: Скільки всього укладань? Довша вибірка
      ru: Сколько всего укладок? Более долгая выборка
    puzzle: packing
    objective: count
    board: 12x12
    pieces: pentominoes
    engine: search
    search_mode: heuristic
    beam_width: 200000
    max_positions: 7000000000
    threads: 2
    time_limit: 14400

  r-below-4-size: &size
    title:
      en: A layout with r < 4 (sizing the search)
      uk: Укладання з r < 4 (оцінка обсягу перебору)
      ru: Укладка с r < 4 (оценка объёма перебора)
    puzzle: packing
    objective: any
    board: 12x12
    pieces: pentominoes
    r_at_most: 3
    engine: search
    search_mode: estimate
    scan_order: quadrants
    max_positions: 60000000
    threads: 1

  r-0-size:
    <<: *size
    title:
      en: A layout with r = 0 (sizing the search)
      uk: Укладання з r = 0 (оцінка обсягу перебору)
      ru: Укладка с r = 0 (оценка объёма перебора)
    r_at_most: 0

  r-0-size-by-halves:
    <<: *size
    title:
      en: A layout with r = 0 (sizing the search without the argument by quarters)
      uk: Укладання з r = 0 (оцінка обсягу перебору без міркування про чверті)
      ru: Укладка с r = 0 (оценка объёма перебора без рассуждения о четвертях)
    r_at_most: 0
    scan_order: halves

  same-orientation-size:
    <<: *size
    title:
      en: All twins in the same orientation (sizing the search)
      uk: Усі близнюки однаково орієнтовані (оцінка обсягу перебору)
      ru: Все близнецы одинаково ориентированы (оценка объёма перебора)
    r_at_most:
    same_orientation: true

  r-above-1267-size:
    <<: *size
    title:
      en: A layout with r > 1267 (sizing the search)
      uk: Укладання з r > 1267 (оцінка обсягу перебору)
      ru: Укладка с r > 1267 (оценка объёма перебора)
    r_at_most:
    r_at_least: 1268

  r-above-1267-size-priced:
    <<: *size
    title:
      en: A layout with r > 1267 (sizing the search with prices)
      uk: Укладання з r > 1267 (оцінка обсягу перебору з цінами)
      ru: Укладка с r > 1267 (оценка объёма перебора с ценами)
    r_at_most:
    r_at_least: 1268
    scan_order: priced

  count-size:
    <<: *size
    title:
      en: Every layout (sizing the search)
      uk: Усі укладання (оцінка обсягу перебору)
      ru: Все укладки (оценка объёма перебора)
    r_at_most:
    objective: count

  free-region-19-size:
    <<: *size
    title:
      en: The largest free region (sizing the search for 19)
      uk: Найбільша вільна область (оцінка обсягу перебору для 19)
      ru: Наибольшая свободная область (оценка объёма перебора для 19)
    r_at_most:
    objective: max-free-region
    target: 19

  # For each height, the longest board that is too small and the shortest that is large enough.
  boards-too-small:
    title:
      en: Rectangles searched in full
      uk: Прямокутники, перебрані повністю
      ru: Прямоугольники, перебранные полностью
    puzzle: packing
    objective: any
    pieces: pentominoes
    sweep: {boards: [43x3, 33x4, 27x5, 22x6, 19x7, 17x8, 15x9, 13x10, 12x11]}
    engine: search
    search_mode: exhaustive
    memory_limit_mb: 8000
    time_limit: 7200

  boards-large-enough:
    title:
      en: Rectangles searched for a layout
      uk: Прямокутники, де шукали укладання
      ru: Прямоугольники, где искали укладку
    puzzle: packing
    objective: any
    pieces: pentominoes
    sweep: {boards: [44x3, 34x4, 28x5, 23x6, 20x7, 14x10, 13x11]}
    engine: search
    search_mode: heuristic
    time_limit: 600

  growth-wide:
    title:
      en: Periodic growth in strips 32 wide
      uk: Періодичний ріст у смугах завширшки 32
      ru: Периодический рост в полосах шириной 32
    puzzle: growth
    sweep: {period: [1, 4]}
    width: 32
    time_limit: 3600

  growth-medium:
    title:
      en: Periodic growth in strips 20 wide
      uk: Періодичний ріст у смугах завширшки 20
      ru: Периодический рост в полосах шириной 20
    puzzle: growth
    sweep: {period: [5, 6]}
    width: 20
    time_limit: 3600
