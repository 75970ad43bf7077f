# How words behave at the start of a to-do. Model-written.

# A verb there, unless `compounds` or `nouns_when_alone` says otherwise.
verbs: >
  accept acknowledge activate adapt add address adjust adopt align allocate allow alter amend analyse analyze
  animate annotate announce answer apologize append apply approve archive arrange ask assemble assert assess
  assign associate assume attach attempt attend audit augment authenticate automate avoid back backup bake
  bathe be begin bind bleach book borrow box brainstorm bring browse brush build bump burn buy calculate
  calibrate call cancel carry cash catch caulk celebrate centralize change charge chase chat check checkout
  choose chop circulate claim clarify classify clean cleanup clear close collapse collect combine come compare
  compile complete compose compress compute condense configure confirm congratulate connect consider
  consolidate contact continue convert cook coordinate copy correct count create cut debounce debug decide
  declutter decorate decouple decrease dedupe deduplicate define deflea defrost delegate delete deliver
  demonstrate deploy deposit deprecate descale describe design destroy detach detangle detect determine
  dethatch develop diagnose dig digitize disable disallow discard disconnect discuss dismiss dispose dispute
  distinguish distribute do document donate download draft drain draw drill drink drive drop dump dust dye
  e-mail eat edit eliminate email embed emit empty enable encapsulate encode enforce enhance enrol enroll
  ensure enter evaluate evict exchange exclude execute exercise expand explain explore export expose extend
  extract facetime fax feed fertilize fetch figure file fill finalise finalize find finish fit fix flatten
  flush fold follow followup format forward frame freeze fwd gather generalize generate get give glue go
  google grab grade grill hand handle hang have help hem hide hire hook identify ignore implement import
  improve include increase indicate inflate inform inherit initialize inject inline input inquire insert
  insource inspect install instantiate integrate interpret interview introduce invalidate invert invest
  investigate invite invoice invoke iron isolate join keep label laminate launch lay learn leave let listen
  load localize locate lock log look lower lube mail maintain make mark maximize measure meditate meet
  memorize mend mention merge message migrate minify minimize modernize modify mop mount move mow mulch
  navigate negotiate normalize notify obey obtain omit open optimise optimize order organise organize outline
  override owe pack paint parse patch pause pave pay payoff perform persist phone photocopy photograph pick
  pickup ping place plan plant play plough plow pluck plug polish populate post practice practise pray prefer
  prep prepare prepend present preserve prevent price print prioritize process proofread propagate protect
  provide prune publish pull pump purchase purge push put raise rake reach read rebalance rebase receive
  reconcile record recover recycle redeem redirect redo reduce refactor refinance refine reflect refresh
  register rehearse reimburse reject relax reload relocate rely remember remind remove rename render renew
  rent reorder repair rephrase replace reply report repot request require research reserve reset resize
  resolve respect respond restore restrict restructure retain retrieve retry return reuse revamp revert review
  revise reword ride ring rinse roll rotate rsvp run sand sanitize save say scan schedule scrape scrub seal
  search secure see select sell send serialize serve service set settle setup sew shampoo share sharpen shave
  ship shop shorten shovel show shred sign signup simplify skip skype soak solve sort speak specify spend
  split spray squash stain standardize start steam stock stop store straighten streamline stretch strip study
  submit subscribe suggest summarize support suppress swap sweep switch sync synch synchronize take talk teach
  tell terminate test text thank thaw think throw tidy tighten toggle touch track trade transcribe transfer
  transform translate transplant treat triage trim troubleshoot truncate try turn tweak tweet txt type unclog
  understand unify unsubscribe update upgrade upload use vacuum validate verify view visit vote wait wake walk
  warn wash watch wax wear weed weigh whatsapp widen winterize wipe wire withdraw work wrap write

# A noun there in a short phrase ("filter coffee"), and a verb before more ("filter messages by date").
verbs_before_a_phrase: >
  abort access account alert arm benchmark block bound break buffer bundle cache cap capture cast center
  centre clamp clip clone comment commit cover crop damage default defer delay dispatch display escape exit
  factor fail fake filter fire flag focus force fork free group guard highlight hold hook indent index
  leverage limit link lint list lookup map markup mask match mirror mock monitor mute name narrow note offer
  output pad pass pin point poll port position prefix preload preview prompt proxy query queue record release
  report resume reverse round route scale scope scroll separate shift signal silence stash store stream
  structure stub style supply surface tag target throttle trace trigger tune version workaround zero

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
  handle: [for, bar, bars]
  reset: [button, link, email]
  toggle: [switch, bolt, bolts, button]
  address: [book, change, changes, labels, list, update]
  backup: [shoes, clothes, battery, camera, drive, plan]
  bake: [sale]
  book: [club, report, review, fair, bag, shelf, order, list, chapter, proposal, light, return, drive, for]
  call: [log, sheet, notes, list]
  change: [purse, request, form]
  check: [book, list, engine, register]
  claim: [form, forms, number]
  contact: [lens, lenses, solution, paper, case, list, form, info, details, page]
  cook: [book]
  copy: [paper]
  deposit: [slip, slips, for, refund]
  design: [review, doc, brief, meeting, ideas, project]
  drain: [cleaner, snake, stopper, plug]
  drill: [bit, bits, battery]
  drop: [cloth, cloths]
  dust: [pan, mask, masks, bags]
  email: [signature, template, templates, address, list, campaign, marketing, blast]
  exercise: [bike, ball, mat, clothes, bands, plan, class]
  file: [folder, folders, cabinet, box]
  frame: [for]
  glue: [stick, sticks, gun]
  google: [drive, docs, ads, analytics, calendar, photos, maps, form, adwords, voice, home, account]
  grade: [book]
  grill: [brush, cover, tools]
  iron: [supplement, supplements, pills, tablets, man]
  label: [maker, tape]
  lock: [for]
  mail: [box, merge, hold, key]
  mop: [head, heads, bucket, pads, refills]
  order: [form, status, number]
  paint: [brush, brushes, samples, sample, roller, rollers, tray, thinner, supplies, color, colors, for]
  phone: [bill, bills, charger, chargers, case, call, calls, plan, number, numbers, interview, screen, cord,
    cable, battery, holder, mount, contract, insurance, upgrade, list, repair, meeting, backup, and]
  plant: [food, pots, stand]
  play: [doh, date, dough, tickets]
  post: [office, its, it, mortem]
  practice: [test, tests, exam, exams, problems, questions, schedule]
  purchase: [order, orders]
  rent: [check, cheque, payment, due, receipt, money, increase]
  repair: [kit, estimate, quote]
  research: [paper, project, proposal, essay, report, methods, meeting, questions]
  return: [address, label, policy]
  review: [sheet, packet, session, meeting, questions]
  sand: [paper, toys, bags]
  schedule: [change, changes]
  service: [hours, project, appointment, contract]
  shop: [vac, towels, light]
  spray: [bottle, paint, starch]
  support: [group, ticket, tickets, call, letter, hose, socks, request, rota]
  wait: [list, times]
  stain: [remover, stick]
  study: [guide, group, plan, notes, materials, abroad, hall, session, schedule]
  test: [results, strips, prep, corrections, plan, cases, review]
  vacuum: [bags, cleaner, filter, belt]
  watch: [battery, band, strap, charger, repair, list]
  weed: [killer, eater, whacker]
  wax: [paper]

nouns_when_alone: >
  address backup bleach book charge check deposit design document drill drink file frame glue grill invoice
  label lock mail message mulch outline paint phone plant plug polish post present pump rent sand service
  shampoo shovel sign spray stain steam switch test watch wax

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

# These may come before the verb.
openers: >
  please also then just must maybe urgent asap today tomorrow tonight monday tuesday wednesday thursday
  friday saturday sunday todo need to i always never only still again better further first now not n't dont
  deep pressure power dry hand double re e
