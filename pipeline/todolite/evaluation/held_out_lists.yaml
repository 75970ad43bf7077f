# List names for the measure "verb in list". No template, rewording or starter row may use them.
validation:
  buy: [still to buy, shopping for saturday, purchases to make]
  call: [need to phone, calls to return, ring later]
  email: [need to e-mail, emails to answer, outbox later]
  clean: [still to clean, scrubbing, saturday housework]
  pay: [still to pay, bills this quarter, money owed]
  fix: [still to fix, repair queue, not working]
  print: [still to print, printer queue, paper copies needed]
  paint: [still to paint, painting jobs, fresh coat]
test:
  buy: [must buy soon, big shop, next store run]
  call: [people i must call, phone queue, outstanding calls]
  email: [people i must email, replies owed, outstanding emails]
  clean: [must clean soon, cleaning rota, dirty]
  pay: [must pay soon, unpaid bills, overdue payments]
  fix: [must fix soon, mending jobs, outstanding repairs]
  print: [must print soon, printouts needed, for the printer]
  paint: [must paint soon, painting weekend, needs repainting]
