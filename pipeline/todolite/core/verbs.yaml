# How words behave at the start of a to-do. Model-written.

# A verb there, unless `compounds` or `nouns_when_alone` says otherwise.
verbs: >
  accept acknowledge activate adapt add address adjust adopt advise agree align allocate allow alter
  amalgamate amend analyse analyze animate annotate announce answer apologize append apply approve archive
  arrange ask assemble assert assess assign assist associate assume attach attempt attend audit augment
  authenticate automate avoid back backup bake bathe be begin bind bleach book borrow box brainstorm bring
  browse brush build bump burn buy calculate calibrate call cancel carry cash catch categorise caulk celebrate
  centralise centralize change charge chase chat check checkout choose chop circulate claim clarify classify
  clean cleanup clear close collapse collect combine come compare compile complete compose compress compute
  condense configure confirm congratulate connect consider consolidate consult contact continue convert cook
  coordinate copy correct count create customise customize cut debounce debug decide declutter decommission
  decorate decouple decrease dedupe deduplicate define deflea defrost delegate delete deliver demonstrate
  deploy deposit deprecate descale describe design destroy detach detangle detect determine dethatch develop
  diagnose dig digitize disable disallow discard disconnect discuss dismiss dispose dispute distinguish
  distribute divide do document donate download draft drain draw drill drink drive drop dump dust dye e-mail
  eat edit eliminate email embed emit empty enable encapsulate encode enforce enhance enlarge enrol enroll
  ensure enter establish evaluate evict examine exchange exclude execute exercise expand explain explore
  export expose extend extract facetime familiarise fax feed fertilize fetch figure file fill finalise
  finalize find finish fit fix flatten flush fold follow followup formalise format forward frame freeze fwd
  gather generalize generate get give glue go google grab grade grill hand handle hang harden have help hem
  hide hire hook identify ignore implement import improve include increase indicate inflate inform inherit
  initialise initialize inject inline input inquire insert insource inspect install instantiate integrate
  interpret interview introduce invalidate invert invest investigate invite invoice invoke iron isolate join
  keep label laminate launch lay learn leave let liaise listen load localise localize locate lock log look
  lower lube mail maintain make mark maximise maximize measure meditate meet memorize mend mention merge
  message migrate minify minimise minimize modernise modernize modify mop mount move mow mulch navigate
  negotiate normalise normalize notify obey obtain omit onboard open optimise optimize order organise organize
  outline override owe pack paint parse patch pause pave pay payoff perform persist phone photocopy photograph
  pick pickup ping place plan plant play plough plow pluck plug polish populate post practice practise pray
  prefer prep prepare prepend present preserve prevent price print prioritise prioritize process produce
  proofread propagate protect provide prune publish pull pump purchase purge push put raise rake rationalise
  rationalize reach read rebalance rebase recalculate receive reconcile record recover recreate recycle redeem
  redesign redirect redo reduce refactor refinance refine reflect reformat refresh register rehearse reimburse
  reinstate reject relax release reload relocate rely remember remind remove rename render renew rent reorder
  repair rephrase replace reply report repot reproduce request require research reserve reset resize resolve
  respect respond restore restrict restructure retain retrieve retry return reuse revamp revert review revise
  reword rework rewrite ride ring rinse roll rotate rsvp run sand sanitize save say scan schedule scrape scrub
  seal search secure see select sell send serialize serve service set settle setup sew shampoo share sharpen
  shave ship shop shorten shovel show shred shrink sign signup simplify skip skype soak solve sort speak
  specify spend split spray squash stain standardise standardize start steam stock stop store straighten
  streamline stretch strip study submit subscribe suggest summarise summarize support suppress swap sweep
  switch sync synch synchronise synchronize tackle take talk teach tell terminate test text thank thaw think
  throw tidy tighten toggle touch track trade transcribe transfer transform translate transplant treat triage
  trim troubleshoot truncate try turn tweak tweet txt type unclog understand unify uninstall unsubscribe
  update upgrade upload use vacuum validate verify view visit vote wait wake walk warn wash watch wax wear
  weed weigh whatsapp widen winterize wipe wire withdraw work wrap write

# A noun there in a short phrase ("filter coffee"), and a verb before more ("filter messages by date").
verbs_before_a_phrase: >
  abort access account alert arm benchmark block bound break buffer bundle cache cap capture cast center
  centre clamp clip clone comment commit cover crop damage default defer delay demo dispatch display escape
  estimate exit factor fail fake filter fire flag focus force fork free group guard highlight hold hook indent
  index leverage limit link lint list lookup map markup mask match mirror mock monitor mute name narrow note
  offer output pad pass pin point poll port position prefix preload preview profile prompt prototype provision
  proxy query queue record report resume reverse round route scale scope scroll separate shift signal silence
  stash store stream structure stub style supply surface tag target throttle trace trigger tune version
  workaround zero

# These verbs often open a name, and are nouns in a short prefix: "search box: slow results".
also_names: >
  audit backup build cash chat checkout claim design document exchange feed frame google help input invoice
  label log message process purchase render request search service stock support test touch track trade view
  work

# Those and these are nouns at the start of a statement: "upload of big files fails".
also_subjects: >
  address archive book charge contact download draft email export file import install launch lock mail order
  phone plan post print publish register release research review run save scan schedule select setup share
  shop sign signup skype sort split start switch sync text transfer update upgrade upload whatsapp

# Inflected, these are still verbs before a noun: "added dark mode". Most others are adjectives: "dried thyme".
changes: >
  add adjust amend correct create delete disable enable fix implement improve investigate migrate modify
  refactor remove rename replace resolve rewrite simplify update upgrade

# So are the gerunds of these. Any other needs an article, a particle or a longer object, unlike "baking soda".
plain_gerunds: >
  allow analyse analyze answer apply arrange assist attend automate build buy calculate call cancel change
  chase check choose compare complete configure confirm contact convert copy debug define demonstrate deploy
  design develop discuss document download email enhance ensure enter estimate evaluate export extend finalise
  finalize find finish generate get help hide import install integrate interview introduce learn make merge
  modify optimise optimize organise organize populate port prepare publish rebuild redesign reduce reinstall
  release renew research restore restructure review rework send set specify submit sync synchronise
  synchronize test tidy troubleshoot tweak upload validate verify write

# These gerunds name a field or a feature: "billing report layout".
fields: >
  booking closing following invoicing listing loading logging mailing matching meeting messaging opening
  ordering planning printing processing purchasing recording reporting rounding routing scheduling shipping
  shopping starting tracking trading warning working

# A noun there, unless an article, a pronoun or a particle follows, or one of these objects.
usually_nouns:
  air: [bedding, rug]
  back: []
  bill: [client, clients, customer, insurance]
  bath: [dog, cat, baby, kids]
  blow: [leaves]
  box: []
  brush: [teeth, hair, dog, cat]
  cash: [check, checks, cheque, cheques, bonds]
  deal: [with]
  dry: [clothes, towels, sheets]
  excel: []
  groom: [dog, cat]
  hand: []
  interview: [candidate, candidates]
  list: [ebay, craigslist, sale]
  login: [to, into, and, at]
  oil: [hinges, chain, door, deck, table]
  price: []
  program: [thermostat, remote, sprinkler, sprinklers, timer]
  record: [video, podcast, voiceover, song, demo, expenses, payment, mileage]
  report: [lost, stolen, fraud, broken, bug, hours, pothole, leak, mileage, time]
  resort: []
  retreat: []
  stock: [fridge, pantry, shelves, bar]
  store: [decorations, clothes, bikes, tires, boxes, furniture, bins]
  thin: [seedlings]
  tint: [windows, eyebrow, eyebrows, brows]
  water: [fern, plant, plants, lawn, garden, flowers, grass, trees, tree, seedlings, tomatoes, orchid, orchids,
    roses, herbs, houseplants, succulents, ferns, pots, baskets, sod, yard]
  wire: [money, funds, deposit, payment]
  work: ["on", through, with, from, at, in]

# A verb followed by one of these words starts a noun phrase.
compounds:
  address: [book, change, changes, labels, list, update]
  backup: [shoes, clothes, battery, camera, drive, plan]
  bake: [sale]
  book: [club, report, review, fair, bag, shelf, order, list, chapter, proposal, light, return, drive, for]
  building: [permit, permits, materials, supplies, blocks, inspection, insurance, society, work, works, site]
  call: [log, sheet, notes, list]
  calling: [card]
  change: [purse, request, form, requests, log, history]
  changing: [table, mat, pad, bag, room]
  check: [book, list, engine, register]
  claim: [form, forms, number]
  contact: [lens, lenses, solution, paper, case, list, form, info, details, page, import, export]
  cook: [book]
  copy: [paper]
  default: [value, values, setting, settings, option, options, sort, order]
  deposit: [slip, slips, for, refund]
  design: [review, doc, brief, meeting, ideas, project]
  document: [upload, search, management, system, viewer]
  drain: [cleaner, snake, stopper, plug]
  drill: [bit, bits, battery]
  drop: [cloth, cloths]
  dust: [pan, mask, masks, bags]
  email: [signature, template, templates, address, list, campaign, marketing, blast, notification,
    notifications, alerts, settings]
  exercise: [bike, ball, mat, clothes, bands, plan, class]
  export: [button, wizard, format]
  file: [folder, folders, cabinet, box, upload, uploads, import, export, download, manager, format]
  frame: [for]
  getting: [started]
  glue: [stick, sticks, gun]
  google: [drive, docs, ads, analytics, calendar, photos, maps, form, adwords, voice, home, account]
  grade: [book]
  grill: [brush, cover, tools]
  handle: [for, bar, bars]
  import: [button, wizard]
  invoice: [template, layout, number, numbers]
  iron: [supplement, supplements, pills, tablets, man]
  label: [maker, tape]
  learning: [plan, goals, log, journal, objectives, resources, materials]
  lock: [for]
  mail: [box, merge, hold, key]
  mop: [head, heads, bucket, pads, refills]
  order: [form, status, number, history, page, screen, tracking]
  paint: [brush, brushes, samples, sample, roller, rollers, tray, thinner, supplies, color, colors, for]
  phone: [bill, bills, charger, chargers, case, call, calls, plan, number, numbers, interview, screen, cord,
    cable, battery, holder, mount, contract, insurance, upgrade, list, repair, meeting, backup, and]
  plant: [food, pots, stand]
  play: [doh, date, dough, tickets]
  post: [office, its, it, mortem]
  practice: [test, tests, exam, exams, problems, questions, schedule]
  print: [preview, layout, queue]
  purchase: [order, orders]
  release: [notes, note, date, form, plan, candidate, checklist, process]
  rent: [check, cheque, payment, due, receipt, money, increase]
  repair: [kit, estimate, quote]
  research: [paper, project, proposal, essay, report, methods, meeting, questions]
  reset: [button, link, email]
  return: [address, label, policy]
  review: [sheet, packet, session, meeting, questions]
  sand: [paper, toys, bags]
  schedule: [change, changes, view, page, screen]
  search: [box, bar, results, page, screen, form, filter, filters, facility, function, engine]
  service: [hours, project, appointment, contract]
  setting: [spray, powder]
  shop: [vac, towels, light]
  spray: [bottle, paint, starch]
  stain: [remover, stick]
  study: [guide, group, plan, notes, materials, abroad, hall, session, schedule]
  support: [group, ticket, tickets, call, letter, hose, socks, request, rota]
  test: [results, strips, prep, corrections, plan, cases, review, data, environment, system, server, suite,
    coverage]
  testing: [kit, plan, notes, strategy, environment, meeting, session]
  toggle: [switch, bolt, bolts, button]
  upload: [button, limit]
  vacuum: [bags, cleaner, filter, belt]
  wait: [list, times]
  watch: [battery, band, strap, charger, repair, list]
  wax: [paper]
  weed: [killer, eater, whacker]
  writing: [assignment, class, group, paper, pad, desk, sample, practice, prompt, workshop]

nouns_when_alone: >
  address backup bleach book charge check deposit design document drill drink file frame glue grill invoice
  label lock mail message mulch outline paint phone plant plug polish post present pump release rent sand
  service shampoo shovel sign spray stain steam switch test watch wax

# Any verb takes these particles.
particles: [up, out, "off", down, away, together, apart]

# These particles are also prepositions or adjectives, so only some verbs take them.
particle_verbs:
  in: [bring, call, cash, check, chip, clock, dial, drop, fill, hand, log, mail, move, plug, put, scan, send,
    sign, take, trade, turn, opt, pass, pull, zoom, fade, swap, lock]
  "on": [put, try, turn, switch, sew, pass, log]
  back: [bring, call, cut, email, get, give, go, mail, message, pay, phone, put, reply, ring, sell, send, ship,
    take, text, write, add, fall, move, report, roll, scale, switch]
  around: [work, move, shop, ask]
  over: [hand, roll, switch, move, bring, send, turn]

# Before these prepositions, an inflected form of these is a verb: "looking into the crash".
prepositional_verbs:
  at: [look]
  for: [look, prepare, apply, check, search, wait]
  into: [look, dig, research]
  "on": [work]
  through: [go, run, work, look, read, walk]
  to: [talk, speak, reply, respond, migrate, move, upgrade, switch]
  with: [help, assist, work, talk, speak, liaise]

# These may come before the verb.
openers: >
  please also then just must maybe urgent asap today tomorrow tonight monday tuesday wednesday thursday
  friday saturday sunday todo need to i always never only still again better further first now not n't dont
  deep pressure power dry hand double re e
