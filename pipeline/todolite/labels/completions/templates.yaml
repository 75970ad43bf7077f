# List templates, model-written. On each of a kind's `lists`, `suffix` follows the to-do,
# and `verb` goes before one that has no verb.

day:
  suffix: on {list}
  lists: [monday, tuesday, wednesday, thursday, friday, saturday, sunday, weekend, weekdays, weekends,
    mondays, tuesdays, wednesdays, thursdays, fridays, saturdays, sundays, monday morning, friday night,
    saturday morning, sunday night, payday, moving day, christmas eve, day off]

relative_day:
  suffix: "{list}"
  lists: [today, tomorrow, tonight, this morning, this afternoon, this evening, this week, next week,
    this weekend, next weekend, this month, next month, this year, next year, this summer, daily, weekly,
    monthly, yearly, every day, every week, before work, after work, before bed, after school]

month:
  suffix: in {list}
  lists: [january, february, march, april, may, june, july, august, september, october, november, december,
    spring, summer, autumn, fall, winter]

shop:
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
  verb: buy
  suffix: on {list}
  lists: [amazon, ebay, etsy, aliexpress, craigslist, wayfair, newegg, chewy, instacart]

streaming:
  verb: watch
  suffix: on {list}
  lists: [netflix, hulu, hbo, youtube, disney plus, disney+, prime video, apple tv, iplayer, crunchyroll]

relative:
  suffix: for {list}
  lists: [mom, mum, dad, mother, father, grandma, grandpa, nana, parents, kids, baby, wife, husband, son,
    daughter, sister, brother, aunt, uncle, girlfriend, boyfriend, boss, clients, friends, neighbors]

place:
  suffix: at {list}
  lists: [home, work, school, church, college, university, uni, daycare]
