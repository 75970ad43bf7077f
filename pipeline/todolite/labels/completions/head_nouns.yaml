# The usual verb for a to-do that is only a noun phrase, by its head noun. Plurals match too. Model-written.
# A noun marked ? has other senses in other fields, and counts only where the list names no subject.
# One marked ! names a piece of work in any field, and counts in a phrase of any length. _ joins two words.
apply for: >
  visa permit scholarship loan grant job internship citizenship passport
attend: >
  meeting! mtg class? lecture seminar! webinar! conference! training! workshop! session? interview! lesson
  event? party orientation recital rehearsal concert show? summit rally competition tournament reunion funeral
  service? ceremony clinic talk? course? standup! offsite retreat wedding fair festival meetup expo gala mass
  church bootcamp induction hearing screening exhibition performance? tour camp? game? dance
  thanksgiving stand-up! retrospective! kickoff! conference_call! training_session! training_course!
book: >
  flight hotel reservation airbnb hostel ferry taxi shuttle accommodation rental sitter babysitter venue
buy: >
  ticket tix gift present grocery groceries supplies battery bulb cable cord charger adapter? filter? ink
  stamp shoes boots clothes outfit costume dress shirt pants shorts socks jacket coat suit uniform textbook
  book? food snack wipes diaper cream vitamin tape paint screw part? kit speaker headphones case? bag box? lid
  pad? tire tyre decor decoration furniture chair shelf? shelving blinds curtain towel sheets pillow mattress
  equipment gear glasses cleaner detergent soap shampoo toothpaste toothbrush container? bin? rack mat remote?
  purse backpack umbrella hat gloves scarf belt jeans sweater sandals sneakers slippers underwear bra swimsuit
  perfume makeup lotion liner mascara razor deodorant conditioner sunscreen medication pill pen pencil
  notebook binder folder? envelope label? marker? glue hook? hanger lamp mirror frame? candle vase flower
  seed? soil mulch hose pot pan knife bottle mug plate bowl blanket duvet cushion toy litter leash collar
  cover? holder? mount? bracket? hinge handle? lock? nail bolt brush tool? keyboard? mouse? monitor? laptop
  tablet usb drive? helmet balloon cake wine beer milk bread meat fruit vegetable cheese juice tea spray oil
  dumbbell guard? cookies wheel? seat? fan? tile? canopy appliance motherboard fob? top? cutlery insulation
  whiteboard
call: >
  mom mum dad grandma grandpa lawyer solicitor accountant electrician plumber contractor landlord handyman
  mechanic adjuster agent? agency company guy lady tutor realtor broker bank consulate dmv manager? vendor
check: >
  result? balance status? account? acct acc statement info? information? detail? price? rate? requirement?
  policy? benefit warranty pin? code? date? number? option? allowance voicemail weather forecast inventory
  setting? permission? access? hours level? log? tracking? metrics analytics savings credit discount coupon
  voucher data? stock? rating score? limit? connection? notification? deadline availability bid amount?
  points? freeze? advisory settlement com gov org
clean: >
  bathroom kitchen garage basement closet room bedroom fridge oven stove sink toilet shower floor window?
  gutter carpet rug upstairs downstairs attic porch patio desk? counter? cabinet drawer? pantry shed tub yard
  backyard garden house apartment wardrobe cupboard dishwasher microwave freezer washer vent fireplace bath?
  stairs
complete: >
  survey form? paperwork questionnaire registration enrollment enrolment assessment evaluation eval module?
  checklist worksheet packet sheet? declaration onboarding certification verification signup task? waiver
  census return? attendance compliance webwork fafsa nomination
do: >
  homework hw hmwk assignment laundry dishes chores exercise stretch workout yoga cardio meditation reading?
  revision research! prep shopping? cleaning ironing filing packing planning! lab problem? correction?
  practice analysis! study review! cleanup organization maintenance! invoicing accounting testing! work?
  errand squat pushup situp plank run? search? audit! backup? transfer? purge shop routine? puzzle swim walk
  hike pilates crossfit weights budgeting bookkeeping banking mending gardening weeding painting writing?
  editing? scheduling? hiring formatting? planting refinishing fieldwork housework housecleaning pset tutorial
  duties learning buying billing? cull checkin housekeeping! admin! administration! preparation! refactoring!
  debugging! programming! coding! profiling! bug_fixing! practice_problem! handover! recruitment! daily_check!
  server_check! health_check! security_check! system_check! backup_check! management_task! admin_task!
file: >
  tax taxes claim expense reimbursement dispute complaint efiling receipt
fix: >
  leak bug error? crack hole rattle faucet drain door? gate fence roof ceiling light? lighting printer
  computer pc wifi internet router boiler heater
get: >
  haircut massage manicure pedicure vaccine shot jab vaccination prescription refill quote estimate refund
  referral certificate? cert card? key? id? license licence cash euros gas petrol approval feedback? sample?
  advice signature transcript meds medicine bloodwork xray tattoo passcode badge? pass? plates tags? title?
  deed
have: >
  breakfast lunch dinner brunch coffee discussion!
listen to: >
  podcast song? music?
look into: >
  issue! sale deal alternative problem! discrepancy!
make: >
  payment call? list? donation deposit plan schedule? agenda budget menu? chart? poster invitation playlist
  booking contribution reminder? copy? order? decision arrangement adjustment? sign? flyer banner? scrapbook
  album inquiry enquiry wishlist comms signage changes! enhancement! improvement! modification! amendment!
  tweak! fix! alteration!
pay: >
  bill rent mortgage fee tuition fine dues premium insurance toll payroll salary salaries utilities
plan: >
  trip vacation holiday honeymoon birthday bday anniversary getaway activity? meal
prepare: >
  presentation! slide deck speech pitch demo! proposal! material? handout document? doc? docs? contract
  agreement question? newsletter announcement powerpoint ppt brief briefing release!
  offer? sermon demonstration!
provide: >
  user_support! client_support! customer_support! tech_support! technical_support!
read: >
  chapter article magazine novel syllabus news? manual? guide?
renew: >
  membership subscription sub? lease
schedule: >
  appointment appt apt checkup consultation consult inspection physical dentist doctor dr vet physio
  chiropractor osteopath dermatologist optometrist therapy pt visit servicing repair alignment? delivery?
  pickup? installation? replacement? mammogram tutoring counseling counselling surgery scan? mri ultrasound
  mot smog
send: >
  email e-mail letter invoice invite message? text? note? package? parcel postcard response? reply? notice?
  money fax rsvp thanks confirmation? memo
sort out: >
  stuff? thing? item? papers mail photo pic picture? file? storage?
study: >
  vocab vocabulary math maths algebra chem chemistry bio biology physics psych psychology econ economics stats
  statistics calc calculus spanish french chinese german history? science geography anatomy notes? flashcards
  terms?
study for: >
  exam test? quiz quizzes midterm final?
submit: >
  application? timesheet request?
take out: >
  trash garbage recycling compost rubbish
update: >
  resume cv website site? profile? page? portfolio calendar? spreadsheet tracker? database? password? app?
  software linkedin address? contacts roadmap template? description?
watch: >
  movie film video? documentary episode dvd
work on: >
  project? paper essay thesis dissertation draft design? layout? campaign strategy program model? idea goal
  script? documentation! development! integration! migration! process? system? ad promo content? mapping?
  topic? deployment! curriculum listing? posting? degree sponsorship upgrades? funding conversion!
  implementation!
write: >
  report? blog post? summary? outline? reflection journal minutes story poem paragraph bibliography reference?
  recap overview? spec! specification! user_guide! user_manual! release_note! test_plan! blog_post!
  press_release!
