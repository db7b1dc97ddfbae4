# The questions of both articles. docs/instances.md lists every key.
site:
  title: gridproof
  languages: [en, uk, ru]
  # Most of these runs are in config/long.yaml. Until `make long` repeats them, they are shown from records/runs/.
  questions:
    smallest-r:
      title: {en: "Can r be below 4, or even 0?", uk: "Чи може r бути меншим за 4 або навіть нулем?", ru: "Может ли r быть меньше 4 или даже нулём?"}
      answer:
        en: No. An exhaustive search finds no layout with r < 4, so Shamsutdinov’s 4 is the minimum.
        uk: Ні. Повний перебір не знаходить укладання з r < 4, тож 4 Шамсутдінова — це мінімум.
        ru: Нет. Полный перебор не находит укладки с r < 4, так что 4 Шамсутдинова — это минимум.
      text:
        en: >-
          The two sets always leave 52 grid vertices unused between them. That waste, with a small charge for slim
          pieces, is a layout’s burden. Any layout can be turned so that its first quarter bears at most a quarter
          of it, and its first half at most half. Searching only such layouts is what brings the question within reach.
        uk: >-
          Два набори разом завжди залишають невикористаними 52 вузли сітки. Ці втрати з невеликою надбавкою за вузькі
          фігури — тягар укладання. Будь-яке укладання можна повернути так, щоб
          на першу чверть припадало не більше чверті тягаря, а на першу половину — не більше половини. Перебір лише
          таких укладань і робить питання досяжним.
        ru: >-
          Два набора вместе всегда оставляют неиспользованными 52 узла сетки. Эти потери с небольшой надбавкой за узкие
          фигуры — груз укладки. Любую укладку можно повернуть так, чтобы
          на первую четверть приходилось не больше четверти груза, а на первую половину — не больше половины.
          Перебор только таких укладок и делает вопрос достижимым.
      instances: [pentomino-min-r, r-below-4, r-4-with-l-apart, r-below-4-size, r-0-size, r-0-size-by-halves]
    same-orientation:
      title: {en: "Can all twins face the same way?", uk: "Чи можуть усі близнюки бути однаково орієнтовані?", ru: "Могут ли все близнецы быть одинаково ориентированы?"}
      answer:
        en: Open. Wide beams found no such layout. An exhaustive search would take about a day of one processor.
        uk: Відкрите. Широкий променевий пошук такого укладання не знайшов. Повний перебір забрав би близько доби одного процесора.
        ru: Открыт. Широкий лучевой поиск такой укладки не нашёл. Полный перебор занял бы около суток одного процессора.
      instances: [same-orientation-beams, same-orientation-beams-by-quadrants, same-orientation-size]
    larger:
      title: {en: "Can the free region pass 17, or r pass 1267?", uk: "Чи може вільна область перевищити 17, а r — 1267?", ru: "Может ли свободная область превысить 17, а r — 1267?"}
      answer:
        en: The free region can be 18. Neither 19 nor an r above 1267 was found, and neither is ruled out.
        uk: Вільна область може дорівнювати 18. Ні 19, ні r понад 1267 не знайдено, але й не виключено.
        ru: Свободная область может равняться 18. Ни 19, ни r больше 1267 не найдены, но и не исключены.
      instances: [pentomino-free-region, free-region-beams, free-region-19-size, pentomino-max-r, max-r-beams, r-above-1267-size]
    smallest-rectangle:
      title: {en: "What is the smallest rectangle for both sets?", uk: "Який найменший прямокутник вміщує обидва набори?", ru: "Какой наименьший прямоугольник вмещает оба набора?"}
      answer:
        en: 44×3, with 132 cells. No other rectangle of that area or less holds them.
        uk: 44×3, тобто 132 клітинки. Жоден інший прямокутник такої або меншої площі їх не вміщує.
        ru: 44×3, то есть 132 клетки. Никакой другой прямоугольник такой или меньшей площади их не вмещает.
      text:
        en: A layout fits every longer board too, so two boards settle each height. Together these settle every rectangle under 144 cells.
        uk: Укладання вміщується й на будь-якому довшому полі, тож для кожної висоти досить двох полів. Разом вони розв’язують усі прямокутники, менші за 144 клітинки.
        ru: Укладка умещается и на любом более длинном поле, так что для каждой высоты хватает двух полей. Вместе они решают все прямоугольники меньше 144 клеток.
      instances: [boards-large-enough, boards-too-small]
    finite-seeds:
      title: {en: "Does every seed stop growing?", uk: "Чи кожна фігура перестає рости?", ru: "Всякая ли фигура перестаёт расти?"}
      answer:
        en: Open. No growth that repeats was found for short shifts, but from an endless band crosses can climb for ever.
        uk: Відкрите. Для коротких зсувів росту з повторенням не знайдено, але з нескінченної стрічки хрестики можуть підніматися без кінця.
        ru: Открыт. Для коротких сдвигов повторяющийся рост не найден, но с бесконечной ленты крестики могут подниматься без конца.
      instances: [growth-band, growth-wide, growth-medium]

instances:
  pentomino-min-r:
    title: Twins as close as possible
    puzzle: packing
    objective: min-r
    board: 12x12
    pieces: pentominoes
    target: 4
    time_limit: 300
    published: {value: 4, by: Konstantin Shamsutdinov}

  pentomino-max-r:
    title: Twins as far apart as possible
    puzzle: packing
    objective: max-r
    board: 12x12
    pieces: pentominoes
    time_limit: 60
    published: {value: 1254, by: Konstantin Shamsutdinov}

  tetrad-max:
    title: Most crosses from the tetrad
    puzzle: crosses
    objective: max-crosses
    seed: &tetrad |
      XX
      XX
    published: {value: 23, by: «Игра в конфигурации», note: conjectured}

  tetrad-min:
    title: Fewest crosses from the tetrad
    puzzle: crosses
    objective: min-crosses
    seed: *tetrad

  tetrad-count:
    title: Every complete position of the tetrad
    puzzle: crosses
    objective: count
    seed: *tetrad

  tetrad-theorem:
    title: No play of the tetrad reaches 24, with a checked proof
    puzzle: crosses
    objective: max-crosses
    seed: *tetrad
    engine: sat
    threads: 1
    time_limit: 300

  tetrad-quarter:
    title: Most crosses from the tetrad with quarter-turn symmetry
    puzzle: crosses
    objective: max-crosses
    seed: *tetrad
    symmetry: quarter

  two-tetrads-max:
    title: Most crosses from two tetrads
    puzzle: crosses
    objective: max-crosses
    seed: &two-tetrads |
      XX..XX
      XX..XX

  two-tetrads-min:
    title: Fewest crosses from two tetrads
    puzzle: crosses
    objective: min-crosses
    seed: *two-tetrads

  tetromino-seeds:
    title: Most crosses from each tetromino
    puzzle: crosses
    objective: max-crosses
    sweep: {cells: 4}
    time_limit: 10

  pentomino-seeds:
    title: Most crosses from each pentomino
    puzzle: crosses
    objective: max-crosses
    sweep: {cells: 5}
    time_limit: 10

  growth-band:
    title: Crosses that climb for ever from an endless band
    puzzle: growth
    shift: [0, 4]
    width: 4
    wraps: true

  growth-strip:
    title: Can crosses repeat every four rows in a strip?
    puzzle: growth
    shift: [0, 4]
    width: 16

  pentomino-any:
    title: Two pentomino sets in a 12×12 square
    puzzle: packing
    objective: any
    board: 12x12
    pieces: pentominoes
    time_limit: 10
    published: {value: solved, by: 16 entrants of the 2020 Russian championship}

  pentomino-free-region:
    title: The largest free region
    puzzle: packing
    objective: max-free-region
    board: 12x12
    pieces: pentominoes
    time_limit: 45

  pentomino-same-orientation:
    title: All twins in the same orientation
    puzzle: packing
    objective: any
    board: 12x12
    pieces: pentominoes
    same_orientation: true
    time_limit: 15

  pentomino-count:
    title: How many layouts are there?
    puzzle: packing
    objective: count
    board: 12x12
    pieces: pentominoes
    engine: search
    time_limit: 30

  # The article does not say which two U pieces he began with. We take the pair of a layout with r = 4.
  shamsutdinov-start:
    title: A reconstruction of Shamsutdinov's start
    puzzle: packing
    objective: min-r
    board: 12x12
    pieces: pentominoes
    given: |
      .UUU
      uUuU
      uuu.
    r_at_most: 8
    beam_width: 10000
    engine: search
    target: 4
    time_limit: 30

  rectangles:
    title: Which rectangles hold both sets?
    puzzle: packing
    objective: any
    pieces: pentominoes
    sweep: {width: [11, 15], height: [9, 12], cells: [120, 144]}
    time_limit: 6

  small-square-min-r:
    title: Closest twins of L, P, T and U on 7×7
    puzzle: packing
    objective: min-r
    board: 7x7
    pieces: [L, P, T, U]

  small-square-max-r:
    title: Farthest twins of the tetrominoes on 7×7
    puzzle: packing
    objective: max-r
    board: 7x7
    pieces: tetrominoes

  tilings-10x6:
    title: Tilings of 10×6 with one pentomino set
    puzzle: packing
    objective: count
    board: 10x6
    pieces: pentominoes
    sets: 1
    contact: any
    published: {value: "2,339 up to symmetry", by: David Goodger's Polyform Puzzler}
