# The facets of a to-do, with the values that each can take. Model-written.

action:  # what the writer will do
  buy: buy, order or restock goods
  collect: pick up or fetch something or someone that is waiting
  deliver: take, bring, drop off or give something or someone
  return: return or exchange goods, or give back what was borrowed
  sell: sell or advertise something
  pay: pay a bill, a fee or a person
  budget: move, deposit, claim, invoice or account for money, and do taxes
  call: phone someone
  email: write or answer an e-mail, or send something electronically
  contact: text, ask, tell, thank or follow up with someone, by no stated means
  post: mail or ship a letter, card or parcel
  meet: meet, visit or talk with someone in person
  schedule: book, confirm or move an appointment, meeting or reservation
  attend: go to an appointment, class or event
  cancel: cancel or close a service or account
  apply: apply, register, renew, or fill in and submit a form
  clean: clean, wash or do laundry
  tidy: sort, organise, put away or move things
  discard: throw out, recycle or donate
  fix: repair, replace or maintain something
  install: install, hang, assemble, build or craft something
  paint: paint, stain or varnish
  garden: plant, water, mow, weed or do other yard work
  hire: find a tradesperson, or have a service done
  cook: cook, bake or prepare food
  care: look after oneself, a child or a pet
  exercise: exercise or play sport
  pack: pack for a trip or an outing
  travel: travel, or arrange a trip
  print: print or photocopy
  file: scan, sign, file, upload or back up documents
  write: write or prepare a document, presentation or design
  read: read a book or an article
  enjoy: watch, listen to or play something
  study: study, practise, learn or do homework
  research: look for, look up or compare
  review: check, review, test, grade or approve
  plan: plan or decide
  update: update, configure or develop software, data or a website
  note: a note or an idea, with nothing to do

setting:  # where the writer will be
  home: at home, or in its garden or garage
  work: at the workplace or school
  out: in a shop or another public place

place:  # the kind of public place that it is done at or concerns
  none: no public place
  supermarket: food and everyday household goods
  pharmacy: medicines, prescriptions and toiletries
  hardware_store: tools, building, decorating and garden supplies
  homeware_store: furniture, bedding, kitchenware and appliances
  clothes_shop: clothes, shoes, bags and jewellery
  electronics_shop: computers, phones, cables and their repair
  stationer: office and school supplies, and copying
  hobby_shop: crafts, toys, games and instruments
  gift_shop: presents, cards, flowers and party goods
  beauty_shop: make-up and perfume
  sports_shop: sports, cycling and camping gear
  pet_shop: pet food and supplies
  liquor_store: wine, beer and spirits
  bookshop: books to buy
  library: books to borrow
  bank: a bank or cash machine
  post_office: a post office, mailbox or courier
  public_office: a government, legal or insurance office
  doctor: a doctor, hospital, lab or therapist
  dentist: a dentist
  optician: an optician
  vet: a vet or groomer
  salon: a hairdresser, barber, nail bar or spa
  gym: a gym, pool or sports club
  garage: car repair, parts, washing and fuel
  dry_cleaner: a dry cleaner, tailor or cobbler
  restaurant: a restaurant, cafe or bar
  venue: a cinema, theatre, museum or stadium
  outdoors: a park, trail or beach
  transport: an airport, station or hotel
  recycling: a dump, recycling point or charity shop
  school: a school, campus or nursery
  worship: a church or another place of worship

time:  # when it usually gets done
  morning: first thing, before work
  working_hours: on a weekday, during business hours
  evening: on a weekday, after work
  weekend: in the daytime at the weekend
