# List templates, model-written. On each of a kind's `lists`, `suffix` follows the to-do,
# and `verb` goes before one that has no verb. A kind with `keywords` also takes any list whose name has one as
# its head ("holiday packing", "packing for oslo"). `default_verb` is used only when no other source has a
# verb, and its keywords count anywhere in a name. On a kind marked `abstain`, no verb is guessed from nouns.
# The kinds marked `paper` are the source `template`; the others are `list_kind`.

day:
  paper: true
  suffix: on {list}
  lists: [monday, tuesday, wednesday, thursday, friday, saturday, sunday, weekend, weekdays, weekends,
    mondays, tuesdays, wednesdays, thursdays, fridays, saturdays, sundays, monday morning, friday night,
    saturday morning, sunday night, payday, moving day, christmas eve, day off]

relative_day:
  paper: true
  suffix: "{list}"
  lists: [today, tomorrow, tonight, this morning, this afternoon, this evening, this week, next week,
    this weekend, next weekend, this month, next month, this year, next year, this summer, daily, weekly,
    monthly, yearly, every day, every week, before work, after work, before bed, after school]

month:
  paper: true
  suffix: in {list}
  lists: [january, february, march, april, may, june, july, august, september, october, november, december,
    spring, summer, autumn, fall, winter]

shop:
  paper: true
  verb: buy
  suffix: at {list}
  lists: [costco, target, walmart, wholefoods, whole foods, trader joes, "trader joe's", aldi, lidl, kroger,
    safeway, publix, wegmans, meijer, heb, albertsons, sprouts, winco, shoprite, stop and shop, food lion,
    giant eagle, hy-vee, ralphs, vons, fred meyer, harris teeter, sams, sams club, "sam's club", bjs, tesco,
    sainsburys, "sainsbury's", asda, waitrose, morrisons, coles, woolworths, loblaws, superstore, carrefour,
    home depot, lowes, "lowe's", menards, ace hardware, harbor freight, tractor supply, bunnings, b&q,
    screwfix, canadian tire, ikea, bed bath and beyond, container store, homegoods, best buy, apple store,
    micro center, staples, office depot, officeworks, michaels, hobby lobby, joann, cvs, walgreens, rite aid,
    sephora, ulta, petco, petsmart, rei, decathlon, autozone, kmart, kohls, macys, old navy, tj maxx,
    marshalls, uniqlo, dollar tree, dollar general, party city, argos]

online_shop:
  paper: true
  verb: buy
  suffix: on {list}
  lists: [amazon, ebay, etsy, aliexpress, craigslist, wayfair, newegg, chewy, instacart]

streaming:
  paper: true
  verb: watch
  suffix: on {list}
  lists: [netflix, hulu, hbo, youtube, disney plus, disney+, prime video, apple tv, iplayer, crunchyroll]

relative:
  paper: true
  suffix: for {list}
  lists: [mom, mum, dad, mother, father, grandma, grandpa, nana, parents, kids, baby, wife, husband, son,
    daughter, sister, brother, aunt, uncle, girlfriend, boyfriend, boss, clients, friends, neighbors]

place:
  paper: true
  suffix: at {list}
  lists: [home, church, daycare]

workplace:
  paper: true
  suffix: at {list}
  default_verb: work on
  lists: [work]

campus:
  paper: true
  suffix: for {list}
  default_verb: work on
  lists: [school, college, university, uni]

packing:
  verb: pack
  keywords: [pack, packing, suitcase, luggage]
  lists: [camping, camping list, camping checklist, camping gear, camping equipment, camping trip, trip,
    trip list, road trip, ski trip, beach trip, beach bag, hospital bag, diaper bag, gym bag, carry on,
    backpacking, hiking gear, fishing gear, sleepover, festival, overnight bag, travel essentials]

shopping:
  verb: buy
  keywords: [shopping, groceries, grocery, supermarket, buy, wishlist, supplies, ingredients, food, produce,
    dairy, bakery, deli, meat, meats, seafood, cheese, cheeses, fruit, fruits, vegetables, veg, veggies, herbs,
    spices, condiments, sauces, spreads, oils, vinegar, pasta, noodles, grains, cereal, cereals, snacks,
    sweets, beverages, juices, alcohol, aisle]
  lists: [wish list, gifts, gift ideas, christmas gifts, presents, stocking stuffers, pantry, butcher, drinks,
    baking, frozen, canned, canned goods, dry goods, market, farmers market, store, grocery store, grocery run,
    shopping trip, drugstore, pharmacy, hardware, hardware store, garden center, garden centre, liquor store,
    pet store, craft store, dollar store, mall, stationery, baby registry, restock, need]

# Headings of a shopping list, a packing list and an inventory alike.
belongings:
  abstain: true
  keywords: [clothes, clothing, footwear, shoes, accessories, toiletries, hygiene, cosmetics, electronics,
    gadgets, gear, equipment, essentials, medication, medications, medicine, documents]
  lists: [first aid, first aid kit]

films:
  verb: watch
  keywords: [movies, films, watchlist, documentaries]
  lists: [tv, tv shows, shows, series, anime, dvds, videos, cinema, movie night, watch later]

books:
  verb: read
  keywords: [books, novels, reading]
  lists: [book list, book club, articles, papers, kindle, comics, manga, fiction, nonfiction, read later]

music:
  verb: listen to
  keywords: [albums, podcasts, audiobooks]
  lists: [music, songs, spotify, bands]

games:
  verb: play
  lists: [games, board games, boardgames, video games, steam, xbox, playstation]

meals:
  verb: cook
  keywords: [recipes]
  lists: [meals, meal plan, meal ideas, dinners, dinner ideas, weekly menu, menu, meal prep, lunches]

eating_out:
  verb: try
  lists: [restaurants, cafes, bars, wines, beers, places to eat]

destinations:
  verb: visit
  lists: [places, places to go, destinations, travel ideas, day trips, museums, sightseeing, cities]

bills:
  verb: pay
  keywords: [bills, debts]
  lists: [bills due, payments]

calls:
  verb: call
  lists: [calls, phone calls, call list, callbacks]

emails:
  verb: email
  lists: [emails, e-mails, email list]

contacts:
  verb: follow up on
  lists: [follow up, follow ups, follow-ups, waiting for, waiting on]

appointments:
  verb: schedule
  lists: [appointments, appts, bookings, reservations, checkups, meetings]

repairs:
  verb: fix
  keywords: [repairs, bugs, defects]
  lists: [broken]

returns:
  verb: return
  lists: [returns, library returns]

selling:
  verb: sell
  lists: [for sale, garage sale, yard sale]

skills:
  verb: learn
  lists: [skills, languages]

workout:
  verb: do
  lists: [exercise, exercises, workout, workouts]

housework:
  default_verb: do
  lists: [chores, housework]

schoolwork:
  default_verb: work on
  keywords: [homework, schoolwork, assignments, coursework, thesis, revision, studies]
  lists: [class, classes, exams, math, maths, algebra, geometry, calculus, statistics, physics, chemistry,
    biology, science, history, english, spanish, french, economics, psychology, geography, biochemistry, philosophy,
    sociology, literature, german, anatomy, certifications]

# These names are also verbs, but such a list holds all sorts of work.
pursuits:
  default_verb: work on
  lists: [research, study, studying, learn, learning, write, writing, paint, painting]

projects:
  default_verb: work on
  keywords: [projects, project, improvement, improvements, renovation, backlog, sprint, marketing]
  lists: [office, work tasks, work to do, business, freelance, website, blog, teaching, admin]
