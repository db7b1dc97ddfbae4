# The questions of both articles. docs/instances.md lists every key.
# The Ukrainian and Russian texts were made by a language model.
site:
  title: gridproof
  languages: [en, uk, ru]
  # The site works out each topic's answer from the evidence. Most of the runs are in config/long.yaml, and
  # until `make long` repeats them they are shown from records/runs/.
  questions:
    smallest-r:
      title:
        en: How small can r be?
        uk: Яким малим може бути r?
        ru: Каким малым может быть r?
      picture: quadrants
      instances: [pentomino-min-r, r-below-4, r-4-with-l-apart, r-below-4-size, r-0-size, r-0-size-by-halves]
      controls: [r-4-with-l-apart]
    tetrad:
      title:
        en: How far can the tetrad grow?
        uk: До скількох хрестиків виростає тетрада?
        ru: До скольких крестиков вырастает тетрада?
      instances: [tetrad-max, tetrad-theorem, tetrad-min, tetrad-count]
    same-orientation:
      title:
        en: Can all twins face the same way?
        uk: Чи можуть усі близнюки бути однаково орієнтовані?
        ru: Могут ли все близнецы быть одинаково ориентированы?
      instances:
        [pentomino-same-orientation, same-orientation-all, same-orientation-beams,
         same-orientation-beams-by-quadrants, same-orientation-size]
    larger:
      title:
        en: How large can r be, and the free region?
        uk: Якими великими можуть бути r і вільна область?
        ru: Какими большими могут быть r и свободная область?
      picture: prices
      instances:
        [pentomino-max-r, max-r-descent, r-1267-count, max-r-beams, r-above-1267-size,
         r-above-1267-size-priced, pentomino-free-region, free-region-beams, free-region-19-size]
      headlines: [pentomino-max-r, r-1267-count, pentomino-free-region]
    number:
      title:
        en: In how many ways do both sets fit?
        uk: Скількома способами вміщуються обидва набори?
        ru: Сколькими способами помещаются оба набора?
      instances: [pentomino-count, count-sampled, count-size]
    central:
      title:
        en: What does central symmetry allow?
        uk: Що дозволяє центральна симетрія?
        ru: Что позволяет центральная симметрия?
      instances: [central-max-r, central-count]
      headlines: [central-max-r, central-count]
    smallest-rectangle:
      title:
        en: What is the smallest rectangle for both sets?
        uk: Який найменший прямокутник вміщує обидва набори?
        ru: Какой наименьший прямоугольник вмещает оба набора?
      text:
        en: >-
          The question was asked earlier, as problem 549 of Rodolfo Kurchan’s Puzzle Fun 16. Issue 18 printed a
          solution by Hector San Segundo, as puzzlezapper.com reported on 24 January 2010. We could not see its
          size, so we do not call our rectangle new.
        uk: >-
          Це питання ставили й раніше: це задача 549 у випуску 16 журналу Puzzle Fun Родольфо Курчана. У випуску 18
          надруковано розв’язок Ектора Сан Сегундо, як повідомив puzzlezapper.com 24 січня 2010 року. Його розміру
          ми не бачили, тому не називаємо свій прямокутник новим.
        ru: >-
          Этот вопрос ставили и раньше: это задача 549 в выпуске 16 журнала Puzzle Fun Родольфо Курчана. В выпуске
          18 напечатано решение Эктора Сан Сегундо, как сообщил puzzlezapper.com 24 января 2010 года. Его размера мы
          не видели, поэтому не называем свой прямоугольник новым.
      instances: [boards-large-enough, boards-too-small]
    finite-seeds:
      title:
        en: Does every seed stop growing?
        uk: Чи кожна фігура перестає рости?
        ru: Всякая ли фигура перестаёт расти?
      picture: climb
      instances: [growth-band, growth-wide, growth-medium]

# Jobs of one thread run side by side, those with the longest time limit first.
defaults:
  threads: 1

instances:
  pentomino-min-r:
    title:
      en: Twins as close as possible
      uk: Близнюки якомога ближче
      ru: Близнецы как можно ближе
    puzzle: packing
    objective: min-r
    board: 12x12
    pieces: pentominoes
    target: 4
    time_limit: 300
    published:
      value: 4
      by: &shamsutdinov {en: Konstantin Shamsutdinov, uk: Костянтин Шамсутдінов, ru: Константин Шамсутдинов}

  pentomino-max-r:
    title:
      en: Twins as far apart as possible
      uk: Близнюки якомога далі
      ru: Близнецы как можно дальше
    puzzle: packing
    objective: max-r
    board: 12x12
    pieces: pentominoes
    time_limit: 15
    published: {value: 1254, by: *shamsutdinov}

  tetrad-max:
    title:
      en: Most crosses from the tetrad
      uk: Найбільше хрестиків із тетради
      ru: Больше всего крестиков из тетрады
    puzzle: crosses
    objective: max-crosses
    seed: &tetrad |
      XX
      XX
    published: {value: 23, by: «Игра в конфигурации», note: {en: conjectured, uk: гіпотеза, ru: гипотеза}}

  tetrad-min:
    title:
      en: Fewest crosses from the tetrad
      uk: Найменше хрестиків із тетради
      ru: Меньше всего крестиков из тетрады
    puzzle: crosses
    objective: min-crosses
    seed: *tetrad

  tetrad-count:
    title:
      en: Every complete position of the tetrad
      uk: Усі завершені позиції тетради
      ru: Все завершённые позиции тетрады
    puzzle: crosses
    objective: count
    seed: *tetrad

  tetrad-theorem:
    title:
      en: Most crosses from the tetrad, by a SAT proof
      uk: Найбільше хрестиків із тетради, SAT-доведенням
      ru: Больше всего крестиков из тетрады, SAT-доказательством
    puzzle: crosses
    objective: max-crosses
    seed: *tetrad
    engine: sat
    time_limit: 600

  tetrad-quarter:
    title:
      en: Most crosses from the tetrad with quarter-turn symmetry
      uk: Найбільше хрестиків із тетради з поворотною симетрією на 90°
      ru: Больше всего крестиков из тетрады с поворотной симметрией на 90°
    puzzle: crosses
    objective: max-crosses
    seed: *tetrad
    symmetry: quarter

  two-tetrads-max:
    title:
      en: Most crosses from two tetrads
      uk: Найбільше хрестиків із двох тетрад
      ru: Больше всего крестиков из двух тетрад
    puzzle: crosses
    objective: max-crosses
    seed: &two-tetrads |
      XX..XX
      XX..XX

  two-tetrads-min:
    title:
      en: Fewest crosses from two tetrads
      uk: Найменше хрестиків із двох тетрад
      ru: Меньше всего крестиков из двух тетрад
    puzzle: crosses
    objective: min-crosses
    seed: *two-tetrads

  tetromino-seeds:
    title:
      en: Most crosses from each tetromino
      uk: Найбільше хрестиків із кожного тетраміно
      ru: Больше всего крестиков из каждого тетрамино
    puzzle: crosses
    objective: max-crosses
    sweep: {cells: 4}
    time_limit: 10

  pentomino-seeds:
    title:
      en: Most crosses from each pentomino
      uk: Найбільше хрестиків із кожного пентаміно
      ru: Больше всего крестиков из каждого пентамино
    puzzle: crosses
    objective: max-crosses
    sweep: {cells: 5}
    time_limit: 10

  growth-band:
    title:
      en: Crosses that climb for ever from an endless band
      uk: Хрестики, що без кінця піднімаються з нескінченної стрічки
      ru: Крестики, без конца поднимающиеся с бесконечной ленты
    puzzle: growth
    shift: [0, 4]
    width: 4
    wraps: true

  growth-strip:
    title:
      en: Can crosses repeat every four rows in a strip?
      uk: Чи можуть хрестики у смузі повторюватися кожні чотири ряди?
      ru: Могут ли крестики в полосе повторяться каждые четыре ряда?
    puzzle: growth
    shift: [0, 4]
    width: 16

  pentomino-any:
    title:
      en: Two pentomino sets in a 12×12 square
      uk: Два набори пентаміно у квадраті 12×12
      ru: Два набора пентамино в квадрате 12×12
    puzzle: packing
    objective: any
    board: 12x12
    pieces: pentominoes
    time_limit: 10
    published:
      value: {en: solved, uk: розв’язано, ru: решено}
      by:
        en: 16 entrants of the 2020 Russian championship
        uk: 16 учасників чемпіонату Росії 2020 року
        ru: 16 участников чемпионата России 2020 года

  pentomino-free-region:
    title:
      en: The largest free region
      uk: Найбільша вільна область
      ru: Наибольшая свободная область
    puzzle: packing
    objective: max-free-region
    board: 12x12
    pieces: pentominoes
    target: 18
    time_limit: 90

  pentomino-same-orientation:
    title:
      en: All twins in the same orientation
      uk: Усі близнюки однаково орієнтовані
      ru: Все близнецы одинаково ориентированы
    puzzle: packing
    objective: any
    board: 12x12
    pieces: pentominoes
    same_orientation: true
    time_limit: 5

  pentomino-count:
    title:
      en: How many layouts are there?
      uk: Скільки всього укладань?
      ru: Сколько всего укладок?
    puzzle: packing
    objective: count
    board: 12x12
    pieces: pentominoes
    engine: search
    time_limit: 10

  # The article does not say which two U pieces he began with. We take the pair of a layout with r = 4.
  shamsutdinov-start:
    title:
      en: A reconstruction of Shamsutdinov's start
      uk: Реконструкція початку Шамсутдінова
      ru: Реконструкция начала Шамсутдинова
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
    title:
      en: Rectangles for both sets
      uk: Прямокутники для обох наборів
      ru: Прямоугольники для обоих наборов
    puzzle: packing
    objective: any
    pieces: pentominoes
    sweep: {width: [11, 15], height: [9, 12], cells: [120, 144]}
    time_limit: 3

  # The solvers by themselves, with both full sets. Each page's chart shows the bounds closing in.
  sat-min-r:
    title:
      en: Closest twins on 13×13, with a run of SAT
      uk: Найближчі близнюки на 13×13, із запуском SAT
      ru: Ближайшие близнецы на 13×13, с запуском SAT
    puzzle: packing
    objective: min-r
    board: 13x13
    pieces: pentominoes
    engine: sat
    time_limit: 30

  ilp-min-r:
    title:
      en: Closest twins on 13×13, with a run of ILP
      uk: Найближчі близнюки на 13×13, із запуском ILP
      ru: Ближайшие близнецы на 13×13, с запуском ILP
    puzzle: packing
    objective: min-r
    board: 13x13
    pieces: pentominoes
    engine: ilp
    time_limit: 45

  sat-max-r:
    title:
      en: Farthest twins on 13×13, with a run of SAT
      uk: Найдальші близнюки на 13×13, із запуском SAT
      ru: Самые далёкие близнецы на 13×13, с запуском SAT
    puzzle: packing
    objective: max-r
    board: 13x13
    pieces: pentominoes
    engine: sat
    time_limit: 40

  ilp-max-r:
    title:
      en: Farthest twins on 13×13, with a run of ILP
      uk: Найдальші близнюки на 13×13, із запуском ILP
      ru: Самые далёкие близнецы на 13×13, с запуском ILP
    puzzle: packing
    objective: max-r
    board: 13x13
    pieces: pentominoes
    engine: ilp
    time_limit: 20

  small-square-min-r:
    title:
      en: Closest twins of L, P, T and U on 7×7
      uk: Найближчі близнюки L, P, T і U на 7×7
      ru: Ближайшие близнецы L, P, T и U на 7×7
    puzzle: packing
    objective: min-r
    board: 7x7
    pieces: [L, P, T, U]

  small-square-max-r:
    title:
      en: Farthest twins of the tetrominoes on 7×7
      uk: Найдальші близнюки тетраміно на 7×7
      ru: Самые далёкие близнецы тетрамино на 7×7
    puzzle: packing
    objective: max-r
    board: 7x7
    pieces: tetrominoes

  tilings-10x6:
    title:
      en: Tilings of 10×6 with one pentomino set
      uk: Замощення 10×6 одним набором пентаміно
      ru: Замощения 10×6 одним набором пентамино
    puzzle: packing
    objective: count
    board: 10x6
    pieces: pentominoes
    sets: 1
    contact: any
    published:
      value:
        en: 2,339 up to symmetry
        uk: 2339 з точністю до симетрії
        ru: 2339 с точностью до симметрии
      by:
        en: David Goodger's Polyform Puzzler
        uk: Polyform Puzzler Девіда Гуджера
        ru: Polyform Puzzler Дэвида Гуджера
