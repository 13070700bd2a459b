project: loans
filter: javac
needs: [javac]
task: Make it compile with no errors or warnings.
command: javac -Xlint:all -d out Library.java Loan.java
check: javac -Xlint:all -Werror -d out Library.java Loan.java
faults:
  - in: Loan.java
    right: long late
    wrong: int late
    sees: [possible lossy conversion from long to int]
    place: true
  - { in: Library.java, right: plusWeeks, wrong: addWeeks, sees: [cannot find symbol, addWeeks(int)], place: true }
  - { in: Library.java, right: ArrayList<>(), wrong: ArrayList(), sees: [found raw type], place: true }
  - in: Library.java
    right: fineInCents(today)
    wrong: fineInCents()
    sees: [cannot be applied to given types, "required: LocalDate"]
    place: true
